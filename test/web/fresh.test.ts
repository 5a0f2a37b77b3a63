import { expect, it } from "vitest";
import { isPast } from "../../web/src/hot/calendar.ts";
import { useSite } from "../support/site.ts";
import { button, field, holdBack, link, onNext, sees, textsOf, useBrowser, valueOf } from "./browser.ts";

const site = useSite();
const open = useBrowser();

const OFFLINE = /ERR_INTERNET_DISCONNECTED|WebSocket/;
const rowsOf = (page) => textsOf(page.locator("li.article-row .article-title a"));
const heart = (scope, name, pressed) => scope.getByRole("button", { name, exact: true, pressed }).waitFor();
const many = (length, make) => Promise.all(Array.from({ length }, (_, i) => make(i)));

function setRemoved(admin, id, removed) {
  return admin.run(`mutation { setArticleRemoved(id: "${id}", removed: ${removed}, reason: "Because") }`);
}

it("shows likes made on another device, on the article and on any page of its comments", async () => {
  const member = await site.member();
  const id = await member.post();
  const commentId = (await many(55, () => member.comment(id))).sort().at(-1);
  const likeComment = (fan) => fan.run(`mutation { setCommentLike(id: "${commentId}", liked: true) { id } }`);
  const page = await open(member, `/articles/${id}`);
  await button(page, "Show more").click();
  const [article, comment] = [page.getByRole("article"), page.locator(`#comment-${commentId}`)];
  await comment.waitFor();

  await member.like(id);
  await heart(article, "Like 1", true);
  await member.like(id, false);
  await heart(article, "Like 0", false);
  await likeComment(await site.member());
  await heart(comment, "Like 1", false);
  await likeComment(member);
  await heart(comment, "Like 2", true);
  expect(await page.locator(".comment").count()).toBe(55);
});

it("stores the last of two quick presses, and drops an unliked article from Liked", async () => {
  const member = await site.member();
  const id = await member.post({ title: "Once liked" });
  await member.like(id);
  const page = await open(member, "/liked");
  await link(page, "Once liked").click();
  await button(page, "Like 1").click();
  await heart(page, "Like 0", false);

  const release = await holdBack(page, "LikeArticle");
  let answers = 0;
  page.on("response", (response) => void (response.request().postData()?.includes('"liked":true') && answers++));
  const last = page.waitForResponse(
    (response) => answers > 0 && response.request().postData()?.includes('"liked":false'),
  );
  await button(page, "Like 0").click();
  await button(page, "Like 1").click();
  await page.goBack();
  release();
  await last;
  expect(await member.run(`{ article(id: "${id}") { viewerHasLiked } }`)).toEqual({
    article: { viewerHasLiked: false },
  });
  await sees(page, "Articles that you like are collected here.");
});

it("takes a removed article off open screens, keeps it off on Back, and puts a restored one back", async () => {
  const admin = await site.member({ role: "ADMIN" });
  await admin.run('mutation { createBoard(slug: "watched", name: "Watched") { id } }');
  await admin.post({ board: "watched", title: "Honest" });
  const id = await admin.post({ board: "watched", title: "Doubtful" });
  await site.drained();
  const board = await open(site.guest(), "/boards/watched");
  const others = await Promise.all(["/", "/search?q=doubtful", `/articles/${id}`].map(board.newTab));
  const shown = () =>
    expect.poll(() =>
      Promise.all(
        [board, ...others].map(async (page) => (await page.getByText("Doubtful", { exact: true }).count()) > 0),
      ),
    );
  await shown().toEqual([true, true, true, true]);
  await setRemoved(admin, id, true);
  await shown().toEqual([false, false, false, false]);
  await setRemoved(admin, id, false);
  await shown().toEqual([true, true, true, true]);

  await link(board.locator(".article-list"), "Honest").click();
  await board.getByRole("article").waitFor();
  await setRemoved(admin, id, true);
  await board.goBack();
  await rowsOf(board).toEqual(["Honest"]);
});

it("shows a live reply to the last loaded comment, and loses the text of an account that is erased", async () => {
  const [author, other] = [await site.member(), await site.member()];
  const id = await author.post({ body: "Private matters" });
  const ids = (await many(52, () => other.comment(id))).sort();
  await other.comment(id, { parentId: ids[49], body: "Not loaded" });
  const page = await open(site.guest(), `/articles/${id}`);
  await sees(page, "Private matters");
  const tail = () => expect.poll(async () => (await page.locator(".comment .prose").allInnerTexts()).slice(50));
  await other.comment(id, { parentId: ids[49], body: "Live" });
  await tail().toEqual(["Live"]);
  await button(page, "Show more").click();
  await tail().toEqual(["Not loaded", "Live", "A comment.", "A comment."]);

  await author.run("mutation { deleteAccount(mode: DELETE_POSTS) }");
  await textsOf(page.locator("article :is(h1, .prose)")).toEqual(["[deleted]", ""]);
});

it("shows new notifications on Back, and clears the count", async () => {
  const [author, other] = [await site.member(), await site.member()];
  const id = await author.post();
  await other.comment(id, { body: "Early" });
  await site.drained();
  const page = await open(author, "/notifications");
  await link(page, `${other.name} commented on your article`).click();
  await page.getByRole("article").waitFor();
  await other.comment(id, { body: "Late" });
  await link(page, "Notifications: 1 unread").waitFor();
  await page.goBack();
  await textsOf(page.locator(".snippet")).toEqual(["Late", "Early"]);
  await link(page, "Notifications").waitFor();
});

it("keeps the pages that were loaded through a time offline, and through dismissing a report", async () => {
  const admin = await site.member({ role: "ADMIN" });
  const ids = await many(45, (i) => admin.post({ title: `Post ${i}` }));
  const page = await open(admin, "/", { expected: OFFLINE });
  const titles = page.locator("li.article-row .article-title a");
  await button(page, "Show more").click();
  await expect.poll(() => titles.count()).toBe(40);
  const before = await titles.allInnerTexts();
  await link(page, "General").first().click();
  await page.getByRole("heading", { name: "General" }).waitFor();
  await page.context().setOffline(true);
  await Promise.all([page.waitForEvent("requestfailed"), page.goBack()]);
  await sees(page, "You are offline.");
  await rowsOf(page).toEqual(before);
  await admin.post({ title: "Meanwhile" });
  await page.context().setOffline(false);
  await expect.poll(async () => (await titles.allInnerTexts()).slice(0, 41)).toEqual(["Meanwhile", ...before]);

  const reporter = await site.member();
  await many(35, (i) => reporter.run(`mutation { report(kind: ARTICLE, targetId: "${ids[i]}", reason: "Bad") }`));
  await page.goto("/moderation");
  await button(page, "Show more").click();
  await button(page, "Dismiss").nth(32).click();
  await expect.poll(() => button(page, "Dismiss").count()).toBe(34);
});

it("follows the calendar in the hot list, and recovers a past ranking that failed", async () => {
  const { today } = (await site.guest().run("{ site { today } }")).site;
  async function prepare(page) {
    await page.clock.install();
    // As for a page that was loaded before midnight.
    await onNext(page, "Home", async (route) => {
      const json = await (await route.fetch()).json();
      json.data.site.today = "2020-02-28";
      await route.fulfill({ json });
    });
  }
  const page = await open(site.guest(), "/?hot=day", { expected: OFFLINE, prepare });
  await field(page, "Date").waitFor();
  await page.clock.fastForward(6000);
  await valueOf(field(page, "Date")).toBe(today);

  await link(page, "Month").click();
  await sees(page, /^Live$/);
  await page.context().setOffline(true);
  await button(page, "Earlier").click();
  await sees(page, "The ranking is unavailable for now.");
  await page.context().setOffline(false);
  await sees(page, "Nothing has ranked here yet.");
  await button(page, "Later").click();
  await sees(page, /^Live$/);
  expect(await button(page, "Later").isDisabled()).toBe(true);
});

it("counts a week from Monday when it decides that a ranking is past", () => {
  const [sunday, monday, nextSunday] = ["2026-12-27", "2026-12-28", "2027-01-03"];
  expect([sunday, monday].map((day) => isPast("WEEK", day, nextSunday))).toEqual([true, false]);
  expect(isPast("WEEK", sunday, monday)).toBe(true);
});
