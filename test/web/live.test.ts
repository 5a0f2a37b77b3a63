import { expect, it } from "vitest";
import { startProxy } from "../support/proxy.ts";
import { useSite } from "../support/site.ts";
import { button, field, link, sees, textsOf, useBrowser } from "./browser.ts";

const site = useSite();
const open = useBrowser();

const commentsOf = (page) => textsOf(page.locator(".comment > :is(.prose, p)"));

it("reorders one browser's hot list when another likes, but never under the pointer", async () => {
  const author = await site.member();
  const older = await author.post({ title: "Older" });
  const newer = await author.post({ title: "Newer" });
  await site.drained();
  const watcher = await open(site.guest(), "/");
  const ranking = () => textsOf(watcher.locator(".hot-list .article-title a"));
  await ranking().toEqual(["Newer", "Older"]);

  const liker = await open(await site.member(), `/articles/${older}`);
  await button(liker, "Like 0").click();
  await ranking().toEqual(["Older", "Newer"]);

  await watcher.locator(".hot-list").hover();
  await sees(watcher, "Paused");
  for (const fan of [await site.member(), await site.member()]) await fan.like(newer);
  await textsOf(liker.locator(".hot-list .article-title a")).toEqual(["Newer", "Older"]);
  // The list of latest articles shares the pushed counters, which shows that the push has arrived here too.
  await textsOf(watcher.locator("li.article-row .likes")).toEqual(["2", "1"]);
  await ranking().toEqual(["Older", "Newer"]);
  await watcher.mouse.move(0, 0);
  await ranking().toEqual(["Newer", "Older"]);
  expect(watcher.operations).toEqual(["Home"]);

  await link(watcher, "Day").click();
  await button(watcher, "Earlier").click();
  await sees(watcher, "Nothing has ranked here yet.");
  await button(watcher, "Later").click();
  await ranking().toEqual(["Newer", "Older"]);
});

it("shows comments arriving, changing and vanishing, and an article's edits and counters", async () => {
  const author = await site.member();
  const id = await author.post();
  const first = await author.comment(id, { body: "First" });
  const page = await open(site.guest(), `/articles/${id}`);
  await commentsOf(page).toEqual(["First"]);

  await author.comment(id, { body: "Second" });
  const reply = await author.comment(id, { body: "Reply", parentId: first });
  await commentsOf(page).toEqual(["First", "Reply", "Second"]);
  await author.run(`mutation { updateComment(id: "${reply}", body: "Edited") { id } }`);
  await author.run(`mutation { deleteComment(id: "${first}") }`);
  await commentsOf(page).toEqual(["This comment was deleted.", "Edited", "Second"]);
  await author.run(`mutation { deleteComment(id: "${reply}") }`);
  await commentsOf(page).toEqual(["Second"]);

  await author.like(id);
  await button(page, "Like 1").waitFor();
  await textsOf(page.locator("article .stat")).toEqual(["1", "1"]);
  await author.run(`mutation { updateArticle(id: "${id}", input: { body: "Rewritten", expectedVersion: 1 }) { id } }`);
  await sees(page, "Rewritten");
});

it("opens a permalink deep in a long thread, and pages both ways from it", async () => {
  const author = await site.member();
  const id = await author.post();
  const ids = await Promise.all(Array.from({ length: 160 }, () => author.comment(id)));
  ids.sort();
  const page = await open(author, `/articles/${id}#comment-${ids[80]}`);
  const top = () => page.locator(".comment[aria-current=true]").evaluate((item) => item.getBoundingClientRect().top);
  await expect.poll(top).toSatisfy((pixels) => pixels > 0 && pixels < 720);

  await field(page, "Write a comment").fill("At the very end");
  await button(page, "Post comment").click();
  await textsOf(page.locator(".comment[aria-current=true] .prose")).toEqual(["At the very end"]);

  const shown = () => page.locator(".comment").evaluateAll((items) => items.map((item) => item.id.slice(8)));
  for (let count; (count = (await shown()).length) < 161;) {
    await button(page, "Show earlier comments").click();
    await expect.poll(async () => (await shown()).length).toBeGreaterThan(count);
  }
  expect((await shown()).slice(0, 160)).toEqual(ids);

  await field(page, "Write a comment").fill("And another");
  await button(page, "Post comment").click();
  await textsOf(page.locator(".comment[aria-current=true] .prose")).toEqual(["And another"]);
  await expect.poll(top).toSatisfy((pixels) => pixels > 0 && pixels < 720);
  expect(await shown()).toHaveLength(162);
});

it("follows a reply's link to a parent that is on an earlier page", async () => {
  const author = await site.member({ name: "parent" });
  const id = await author.post();
  const parentId = await author.comment(id, { body: "The parent", parentId: await author.comment(id) });
  const replies = await Promise.all(Array.from({ length: 60 }, () => author.comment(id, { parentId })));
  const page = await open(site.guest(), `/articles/${id}#comment-${replies.sort().at(-1)}`);
  const linked = page.locator(".comment[aria-current=true]");
  await linked.waitFor();
  expect(await page.getByText("The parent").count()).toBe(0);

  await linked.locator(".parent").click();
  await textsOf(linked.locator(".prose")).toEqual(["The parent"]);
  await expect
    .poll(() => linked.evaluate((item) => item.getBoundingClientRect().top))
    .toSatisfy((pixels) => pixels > 0 && pixels < 720);
});

it("says when the connection is lost, and catches up afterwards", async () => {
  await using network = await startProxy(site.url);
  const author = await site.member();
  const id = await author.post({ title: "Before" });
  const guest = site.guest().at({ url: new URL(network.url).origin });
  const expected = /WebSocket|ERR_/;
  const article = await open(guest, `/articles/${id}`, { expected });
  let asked;
  const prepare = (page) => void (asked = page.waitForRequest("/graphql"));
  const board = await open(guest, "/boards/general", { expected, prepare });
  const { query, variables } = (await asked).postDataJSON();
  await link(board, "Before").first().waitFor();
  await author.comment(id, { body: "Seen live" });
  await commentsOf(article).toEqual(["Seen live"]);

  network.cut();
  await sees(article, "Reconnecting…");
  await sees(board, "Reconnecting…");
  await author.comment(id, { body: "Missed" });
  await author.post({ title: "Meanwhile" });
  // Other readers may be shown a list that is up to two seconds old.
  await expect.poll(async () => JSON.stringify(await site.guest().run(query, variables))).toContain("Meanwhile");
  network.resume();
  await commentsOf(article).toEqual(["Seen live", "Missed"]);
  await link(board.locator(".article-list"), "Meanwhile").waitFor();
});

it("signs a browser out when its session ends elsewhere", async () => {
  const member = await site.member();
  const page = await open(member, "/");
  await button(page, `Account: ${member.name}`).waitFor();
  await member.run("mutation { signOut }");
  await link(page, "Sign in").waitFor();
  expect(await page.evaluate("localStorage.getItem('hotboard:token')")).toBeNull();
});
