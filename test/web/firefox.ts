import { findPrograms, installPrograms } from "@hotboard/cli";
import { launch } from "puppeteer-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";

/** It resolves no name, so it reaches only the test's own site. */
const OFFLINE_PREFERENCES = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "dom.push.connection.enabled": false,
};

async function findFirefox() {
  return (await Promise.all(["firefox-esr", "firefox"].map((name) => findPrograms(name)))).flat()[0];
}

/**
 * As `useBrowser`, for the system's Firefox. Its pages are Puppeteer's, since Playwright needs a build of its own or
 * a newer one than the ESR.
 */
export function useFirefox() {
  let browser;
  const problems = [];
  const profiles = [];
  beforeAll(async () => {
    if (!(await findFirefox())) await installPrograms(["Firefox"]);
    browser = await launch({
      browser: "firefox",
      executablePath: await findFirefox(),
      extraPrefsFirefox: OFFLINE_PREFERENCES,
      timeout: 120_000,
    });
  });
  afterAll(() => browser?.close());
  afterEach(async () => {
    await Promise.all(profiles.splice(0).map((profile) => profile.close()));
    expect(problems.splice(0)).toEqual([]);
  });

  return async function open(client, path) {
    const profile = await browser.createBrowserContext();
    profiles.push(profile);
    const page = await profile.newPage();
    page.on("pageerror", (error) => problems.push(String(error)));
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    if (client.token)
      await page.evaluateOnNewDocument((token) => localStorage.setItem("hotboard:token", token), client.token);
    await page.setViewport({ width: 1280, height: 720 });
    await page.goto(client.url + path);
    return page;
  };
}
