import { findPrograms, installPrograms } from "@hotboard/cli";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { BROWSER } from "../support/client.ts";

const OFFLINE_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--disable-gpu",
  "--no-first-run",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/** The last list wins, so this repeats those of Playwright's that matter here. */
const DISABLED_FEATURES = [
  ["AimEnabled", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PreconnectToSearch"],
  ["AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "HttpsUpgrades", "PaintHolding"],
  // Each window would draw its address bar in processes of its own, which costs more than a page of the app.
  ["InitialWebUI", "SpareRendererForSitePerProcess", "WebUIOmniboxAimPopup", "WebUIOmniboxPopup", "WebUIReloadButton"],
].flat();

async function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  return (await Promise.all(names.map((name) => findPrograms(name)))).flat()[0];
}

async function launchChromium() {
  if (!(await findChromium())) await installPrograms(["Chromium"]);
  const args = [...OFFLINE_FLAGS, `--disable-features=${DISABLED_FEATURES.join()}`];
  return chromium.launch({ executablePath: await findChromium(), args });
}

/**
 * One Chromium for a test file. `open(client, path)` gives a page in a profile of its own, signed in as that client.
 * A test fails if its pages logged an error, broke the Content-Security-Policy or asked another host for anything.
 */
export function useBrowser() {
  let browser;
  let opened = [];
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser?.close());
  afterEach(async ({ task }) => {
    if (task.result?.state === "fail") {
      for (const page of opened.filter((tab) => !tab.isClosed()))
        console.log(page.url(), await page.locator("body").ariaSnapshot());
    }
    const problems = opened.flatMap((page) => page.problems);
    await Promise.all(opened.map((page) => page.context().close()));
    opened = [];
    expect(problems).toEqual([]);
  });

  /** `expected` matches the console errors that the test causes on purpose. `prepare` runs before the first load. */
  return async function open(client, path, { expected = /$^/, prepare = async (_page) => {}, ...options } = {}) {
    const localStorage = client.token ? [{ name: "hotboard:token", value: client.token }] : [];
    const context = await browser.newContext({
      baseURL: client.url,
      locale: "en-US",
      // Headless Chromium's own name is a crawler's, whose views do not count.
      userAgent: BROWSER,
      storageState: { cookies: [], origins: [{ origin: client.url, localStorage }] },
      ...options,
    });
    context.setDefaultTimeout(20_000);
    return openTab(context, client, path, { expected, prepare });
  };

  async function openTab(context, client, path, { expected, prepare }) {
    const page = Object.assign(await context.newPage(), {
      problems: [],
      operations: [],
      /** Another tab of the same profile. */
      newTab: (to) => openTab(context, client, to, { expected, prepare }),
    });
    opened.push(page);

    page.on("pageerror", (error) => page.problems.push(error.stack));
    page.on("console", (message) => {
      if (["error", "warning"].includes(message.type()) && !expected.test(message.text())) {
        page.problems.push(message.text());
      }
    });
    page.on("request", (request) => {
      if (!request.url().startsWith(client.url)) page.problems.push(`Asked for ${request.url()}`);
      if (request.url().endsWith("/graphql")) page.operations.push(request.postDataJSON().operationName);
    });
    await prepare(page);
    await page.goto(path);
    return page;
  }
}

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const link = (scope, name) => scope.getByRole("link", { name, exact: true });
export const field = (scope, name) => scope.getByLabel(name, { exact: true });

/** Waits until that text is on show. */
export const sees = (scope, text) => scope.getByText(text).filter({ visible: true }).first().waitFor();

/** Polls the texts of everything that matches. */
export const textsOf = (locator) => expect.poll(() => locator.allInnerTexts());

/** Polls what a control holds. */
export const valueOf = (control) => expect.poll(() => control.inputValue());

/** Hands the next request of that operation to `handle`, as `page.route` would. */
export async function onNext(page, operationName, handle) {
  let handled = false;
  await page.route("/graphql", (route) => {
    if (handled || route.request().postDataJSON().operationName !== operationName) return route.fallback();
    handled = true;
    return handle(route);
  });
}

/** The server carries out the next such operation, and its answer is lost. */
export const loseAnswer = (page, name) => onNext(page, name, (route) => route.fetch().then(() => route.abort()));

/** Keeps the next such operation from the server until the function that this returns is called. */
export async function holdBack(page, name) {
  const { promise, resolve } = Promise.withResolvers();
  await onNext(page, name, (route) => promise.then(() => route.continue()));
  return resolve;
}

/** Presses a button that opens a dialog, fills that in, and confirms. */
export async function answerPrompt(scope, name, values = {}, confirm = name) {
  await button(scope, name).click();
  const dialog = scope.getByRole("dialog");
  for (const [label, value] of Object.entries(values)) await field(dialog, label).fill(value);
  await button(dialog, confirm).click();
  await dialog.waitFor({ state: "detached" });
}

/** axe-core's serious and critical findings. */
export async function accessibilityFaults(page) {
  // Evaluated by the debugger, since the page's policy would refuse a script tag.
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  // Text that is fading in has little contrast for a moment.
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.evaluate("document.getAnimations().forEach((animation) => animation.cancel())");
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })");
  await page.emulateMedia({ reducedMotion: null });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}
