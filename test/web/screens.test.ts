import { gzipSync } from "node:zlib";
import { beforeAll, expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { accessibilityFaults, button, link, sees, textsOf, useBrowser } from "./browser.ts";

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
  for (let depth = 0; depth < 12; depth++) parentId = await other.comment(id, { body: HOSTILE, parentId });
  await other.run("mutation ($id: ID!, $reason: String!) { report(kind: ARTICLE, targetId: $id, reason: $reason) }", {
    id,
    reason: HOSTILE,
  });
  await admin.run(`mutation { setCommentRemoved(id: "${parentId}", removed: true, reason: "Rude") }`);
  await site.drained();
});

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
  "/moderation/boards": "Shell",
});

async function inspect(page, path) {
  page.operations.length = 0;
  const response = await page.goto(path);
  await page.locator("main .panel").first().waitFor();
  await page.getByRole("progressbar").waitFor({ state: "detached" });
  return {
    path,
    status: response.status(),
    faults: await accessibilityFaults(page),
    queries: page.operations.filter((name) => !["RecordView", "MarkRead"].includes(name)),
    injected: await page.locator("main :is(img, script, b, [href^=javascript])").count(),
    overflows: await page.evaluate("document.documentElement.scrollWidth > innerWidth"),
  };
}

it.each([
  ["in English, light and wide", {}],
  ["in Korean, dark and on a phone", { locale: "ko-KR", colorScheme: "dark", viewport: { width: 360, height: 740 } }],
])(
  "shows every screen %s, in one request, accessibly, with hostile text as text",
  { timeout: 180_000 },
  async (_, options) => {
    for (const [client, paths] of [
      [admin, screens()],
      [site.guest(), { "/sign-up": "Shell" }],
    ]) {
      const page = await open(client, "/liked", options);
      await page.locator("main h1").waitFor();
      expect(await page.locator("html").getAttribute("lang")).toBe(options.locale ? "ko" : "en");
      for (const [path, query] of Object.entries(paths)) {
        expect
          .soft(await inspect(page, path))
          .toEqual({ path, status: 200, faults: [], queries: [query], injected: 0, overflows: false });
      }
    }
  },
);

it("shows hostile titles and names exactly as written", async () => {
  const page = await open(admin, `/articles/${id}`);
  await textsOf(page.locator("h1")).toEqual([HOSTILE]);
  await page.locator(".bell").click();
  await sees(page, "<b>$t(nav.home)</b> commented on your article");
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

it("shows a counter whose subgraph is down as unknown, and the rest of the page as usual", async () => {
  await using _restore = { [Symbol.asyncDispose]: () => site.db.query("ALTER SCHEMA likes_away RENAME TO likes") };
  await site.db.query("ALTER SCHEMA likes RENAME TO likes_away");
  const gateway = await site.addGateway({ HOTBOARD_LOG_LEVEL: "silent" });
  const page = await open(site.guest().at(gateway), `/articles/${id}`);
  await button(page.getByRole("article"), "Like Unavailable for now").waitFor();
  await textsOf(page.locator("article .comments")).toEqual(["11"]);
});

it("says when it is offline, and loads the screen once it is back", async () => {
  const page = await open(site.guest(), "/", { expected: /ERR_INTERNET_DISCONNECTED|WebSocket/ });
  await link(page, HOSTILE).first().waitFor();
  await page.context().setOffline(true);
  await link(page, "General").first().click();
  await sees(page, "You are offline.");
  await sees(page, "This page did not load");
  await page.context().setOffline(false);
  await page.getByRole("heading", { name: "General" }).waitFor();
});
