import { gzipSync } from "node:zlib";
import { beforeAll, beforeEach, expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { accessibilityFaults, button, field, link, sees, textsOf, useBrowser } from "./browser.ts";

const site = useSite();
const open = useBrowser();

const HOSTILE = `<img src=x onerror=alert(1)> "{{name}}" $t(nav.home) $& </title>`;
const BODY = `${HOSTILE}\n\n[link](javascript:alert(1)) <script>alert(1)</script>\n\n| a | b |\n|:-:|--:|\n| 1 | 2 |\n\n    ${"wide ".repeat(60)}`;
let admin, id;

beforeAll(async () => {
  admin = await site.member({ role: "ADMIN", password: "a long password" });
  const other = await site.member();
  await site.db.query("UPDATE account.user SET name = $1 WHERE id = $2", ["<b>$t(nav.home)</b>", other.id]);
  id = await admin.post({ title: HOSTILE, body: BODY });
  await admin.like(id);
  await admin.run(`mutation { setArticlePinned(id: "${id}", pinned: true) { id } }`);
  let parentId;
  for (let depth = 0; depth < 12; depth++)
    parentId = await other.comment(id, { body: `**Well**: ${HOSTILE}`, parentId });
  await other.run("mutation ($id: ID!, $reason: String!) { report(kind: ARTICLE, targetId: $id, reason: $reason) }", {
    id,
    reason: HOSTILE,
  });
  await admin.run(`mutation { setCommentRemoved(id: "${parentId}", removed: true, reason: "Rude") }`);
});

beforeEach(() => site.drained());

/** Each screen, and the one query that it may send. */
const screens = () => ({
  "/?hot=day": "Home",
  "/boards/general": "Board",
  "/boards/general/write": "Write",
  [`/articles/${id}`]: "Article",
  [`/articles/${id}/edit`]: "Edit",
  "/search?q=onerror": "Search",
  [`/users/${admin.name}`]: "Profile",
  "/liked": "Liked",
  "/settings": "Shell",
  "/notifications": "Notifications",
  "/moderation": "Reports",
  "/moderation/removed": "Removed",
  "/moderation/members": "Members",
  "/moderation/log": "AuditLog",
  "/moderation/boards": "ManageBoards",
});

async function load(page, path) {
  expect((await page.goto(path)).status()).toBe(200);
}

/** As a link in the app does. */
function navigate(page, path) {
  return page.evaluate((to) => history.pushState(null, "", to), path);
}

async function inspect(page, path, arrive) {
  page.operations.length = 0;
  await Promise.all([page.waitForResponse("/graphql"), arrive(page, path)]);
  await page.locator("main .panel").first().waitFor();
  await page.getByRole("progressbar").waitFor({ state: "detached" });
  return {
    path,
    faults: await accessibilityFaults(page),
    queries: page.operations.filter((name) => !["RecordView", "MarkRead"].includes(name)),
    injected: await page.locator("main :is(img, script, b, [href^=javascript])").count(),
    // The current tab must be in sight in a row that scrolls.
    hiddenTabs: await page
      .locator(".tabs [aria-current=page]")
      .evaluateAll((tabs) => tabs.filter((tab) => tab.getBoundingClientRect().right > innerWidth).length),
    overflows: await page.evaluate("document.documentElement.scrollWidth > innerWidth"),
  };
}

it.each([
  ["by its address, in English, light and wide", load, {}],
  [
    "from another, in Korean, dark and on a phone",
    navigate,
    { locale: "ko-KR", colorScheme: "dark", viewport: { width: 360, height: 740 } },
  ],
])(
  "shows every screen %s, in one request, accessibly, with hostile text as text",
  { timeout: 180_000 },
  async (_, arrive, options) => {
    for (const [client, paths] of [
      [admin, screens()],
      [site.guest(), { "/sign-up": "Shell" }],
    ]) {
      const page = await open(client, "/liked", options);
      await page.locator("main h1").waitFor();
      expect(await page.locator("html").getAttribute("lang")).toBe(options.locale ? "ko" : "en");
      for (const [path, query] of Object.entries(paths)) {
        expect
          .soft(await inspect(page, path, arrive))
          .toEqual({ path, faults: [], queries: [query], injected: 0, hiddenTabs: 0, overflows: false });
      }
    }
  },
);

it("shows hostile titles and names exactly as written", async () => {
  const page = await open(admin, `/articles/${id}`);
  await textsOf(page.locator("h1")).toEqual([HOSTILE]);
  await page.locator(".bell").click();
  await sees(page, "<b>$t(nav.home)</b> commented on your article");
  await textsOf(page.locator(".snippet").last()).toEqual([`Well: ${HOSTILE}`]);
});

it("loads the first page with under 200 KB of gzipped JavaScript, and later screens with one request each", async () => {
  const scripts = [];
  const page = await open(site.guest(), "/", {
    prepare: (page) =>
      page.on("response", (response) => response.url().endsWith(".js") && scripts.push(response.body())),
  });
  await link(page, HOSTILE).first().waitFor();
  const bytes = (await Promise.all(scripts)).reduce((sum, script) => sum + gzipSync(script).length, 0);
  expect(bytes).toBeGreaterThan(50_000);
  expect(bytes).toBeLessThan(200_000);

  await link(page, "General").first().click();
  await link(page.locator(".pinned"), HOSTILE).click();
  await page.getByRole("article").waitFor();
  await expect.poll(() => page.operations).toEqual(["Home", "Board", "Article", "RecordView"]);
});

it("can be used by keyboard alone, and keeps a chosen theme and language", async () => {
  const page = await open(admin, "/boards/general");
  await link(page, HOSTILE).first().waitFor();
  const focused = (locator) => locator.and(page.locator(":focus")).count();
  async function activate(locator) {
    for (let tabs = 0; tabs < 30 && !(await focused(locator)); tabs++) await page.keyboard.press("Tab");
    expect(await focused(locator)).toBe(1);
    await page.keyboard.press("Enter");
  }

  await activate(button(page, "Skip to content"));
  await activate(link(page, HOSTILE));
  const erase = button(page.getByRole("article"), "Delete");
  await erase.waitFor();
  expect(await focused(page.getByRole("main"))).toBe(1);
  await activate(erase);
  await page.getByRole("dialog").waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  expect(await focused(erase)).toBe(1);

  await field(page, "Theme").press("End");
  await field(page, "Language").selectOption("ko");
  await field(page, "댓글을 입력하세요").waitFor();
  expect(await page.evaluate("getComputedStyle(document.documentElement).colorScheme")).toBe("dark");
});
