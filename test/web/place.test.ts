import sharp from "sharp";
import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { button, field, link, sees, useBrowser, valueOf } from "./browser.ts";

const site = useSite();
const open = useBrowser();

const PHONE = { width: 320, height: 600 };
const LONG = "A line.\n\n".repeat(60);
const many = (length, make) => Promise.all(Array.from({ length }, (_, i) => make(i)));

const linkedIsInSight = (page) =>
  page.locator(".comment[aria-current=true]").evaluate((item) => {
    const { top, bottom } = item.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
  });

it("goes to a linked comment of an article that was opened before, and back to it after signing in", async () => {
  const author = await site.member({ name: "asker", password: "a long password" });
  const id = await author.post({ body: LONG });
  await many(60, () => author.comment(id));
  const page = await open(site.guest(), `/articles/${id}`);
  await page.getByRole("article").waitFor();
  const commentId = await author.comment(id, { body: "A needle" });
  await site.drained();

  await page.getByRole("searchbox").fill("needle");
  await page.keyboard.press("Enter");
  await link(page, "Look in comments").click();
  await link(page, "A title").click();
  await expect.poll(() => linkedIsInSight(page)).toBe(true);

  await link(page, "Sign in").click();
  await field(page, "Name").fill("asker");
  await field(page, "Password").fill("a long password");
  await page.keyboard.press("Enter");
  await page.waitForURL(`/articles/${id}#comment-${commentId}`);
  await expect.poll(() => linkedIsInSight(page)).toBe(true);
});

it("leaves room for an image that was uploaded in the app, and keeps a linked comment in sight while others arrive", async () => {
  const author = await site.member();
  const png = await sharp({ create: { width: 500, height: 900, channels: 3, background: "teal" } })
    .png()
    .toBuffer();
  const { url } = await (await author.fetch("/images", { method: "POST", body: png })).json();
  const id = await author.post({ body: `![](${url})` });
  const editor = await open(author, `/articles/${id}/edit`);
  await editor.locator("[type=file]").setInputFiles({ name: "sized.png", mimeType: "image/png", buffer: png });
  await valueOf(field(editor, "Body")).toContain("![sized]");
  await button(editor, "Save").click();
  await editor.waitForURL(`/articles/${id}`);

  const commentId = await author.comment(id);
  const late = Promise.withResolvers();
  const prepare = (tab) => tab.route("/images/*", (route) => late.promise.then(() => route.continue()));
  const page = await open(site.guest(), `/articles/${id}#comment-${commentId}`, { prepare });
  await sees(page, "A comment.");
  expect(await page.getByAltText("sized").boundingBox()).toMatchObject({ width: 500, height: 900 });
  await page.locator("article img[alt='']").evaluate((image) => (image.loading = "eager"));
  late.resolve();
  await expect.poll(() => page.locator("article img[alt='']").evaluate((image) => image.height)).toBe(900);
  await expect.poll(() => linkedIsInSight(page)).toBe(true);
});

it("comes Back to its place in a long list after the article was reloaded", async () => {
  const author = await site.member();
  await many(45, (i) => author.post({ title: `Post ${i}` }));
  const page = await open(site.guest(), "/", { viewport: PHONE });
  await button(page, "Show more").click();
  const title = page.locator("li.article-row .article-title a").nth(35);
  await title.hover();
  const position = await page.evaluate("scrollY");
  expect(position).toBeGreaterThan(1500);
  await title.click();
  await page.getByRole("article").waitFor();
  await page.reload();
  await page.getByRole("article").waitFor();
  await page.goBack();
  await expect.poll(() => page.evaluate("[location.pathname, scrollY]")).toEqual(["/", position]);
});

it("keeps the focus in the search box, and says what narrowed a search that found nothing", async () => {
  const page = await open(site.guest(), "/");
  const focused = page.locator(".search-form [name=q]:focus");
  await page.getByRole("searchbox").fill("nothing");
  await page.keyboard.press("Enter");
  await sees(page, "Nothing matches “nothing”.");
  await focused.fill("still nothing");
  await page.keyboard.press("Enter");
  await sees(page, "Nothing matches “still nothing”.");
  await page.goBack();
  await valueOf(focused).toBe("nothing");

  await page.goto("/search?q=nothing&author=someone&board=deleted");
  await sees(page, "That board is no longer there.");
  await link(page, "Search all boards").click();
  await sees(page, "Nothing by someone matches “nothing”.");
  await link(page, "Search every author").click();
  await valueOf(field(page, "Author")).toBe("");
});

it("fits the search form and a pager of many pages into 320 px", async () => {
  const prepare = (tab) =>
    tab.route("/graphql", async (route) => {
      const json = await (await route.fetch()).json();
      if (json.data.articlePage) json.data.articlePage.pageCount = 400_000;
      await route.fulfill({ json });
    });
  const page = await open(site.guest(), "/search?q=nothing", { viewport: PHONE, prepare });
  const boxesOf = (selector) =>
    page
      .locator(selector)
      .filter({ visible: true })
      .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  await sees(page, "Nothing matches");
  // An input's own width follows its font, and some systems' is this wide.
  await page.evaluate("document.body.style.fontFamily = 'monospace'");
  expect((await boxesOf(".search-form *")).filter(({ right }) => right > 304)).toEqual([]);

  await page.goto("/boards/general?page=123456");
  await link(page, "400000").waitFor();
  const links = await boxesOf(".pager a");
  expect(new Set(links.map(({ top }) => top)).size).toBe(1);
  expect(links.filter(({ left, right }) => left < 0 || right > 320)).toEqual([]);
});

it("is dark before its script has loaded, for a reader who chose that", async () => {
  const page = await open(site.guest(), "/", { colorScheme: "light", expected: /ERR_FAILED/ });
  await field(page, "Theme").selectOption("dark");
  await page.route("/assets/*.js", (route) => route.abort());
  await page.reload();
  expect(await page.evaluate("getComputedStyle(document.documentElement).backgroundColor")).toBe("rgb(19, 19, 20)");
});
