import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { answerPrompt, button, field, link, sees, textsOf, useBrowser } from "./browser.ts";

const site = useSite();
const open = useBrowser();

it("takes a guest through signing up, posting, commenting, liking, searching and signing out", async () => {
  const page = await open(site.guest(), "/boards/general");
  await link(page, "Sign up").click();
  await field(page, "Name").fill("새벽감자");
  await field(page, "Password").fill("a long password");
  await button(page, "Sign up").click();
  await page.waitForURL("/boards/general");

  await link(page, "Write").click();
  await field(page, "Title").fill("김치찌개를 끓였습니다");
  await field(page, "Body").fill("It needs **seven** minutes.");
  await button(page, "Preview").click();
  await textsOf(page.locator(".prose strong")).toEqual(["seven"]);
  await button(page, "Publish").click();
  await page.waitForURL(/articles\/\d+$/);
  await expect.poll(() => page.title()).toBe("김치찌개를 끓였습니다 · Hotboard");

  await field(page, "Write a comment").fill("ㅋㅋ");
  await button(page, "Post comment").click();
  await button(page, "Reply").click();
  await field(page, "Write a reply").fill("A reply");
  await button(page, "Post reply").click();
  await textsOf(page.locator(".comment .prose")).toEqual(["ㅋㅋ", "A reply"]);
  expect(page.operations.filter((name) => name === "Article")).toHaveLength(1);

  await button(page.getByRole("article"), "Like 0").click();
  await page.getByRole("button", { name: "Like 1", pressed: true }).waitFor();
  await site.drained();

  await page.getByRole("searchbox").fill("김치찌개");
  await page.keyboard.press("Enter");
  await textsOf(page.locator("mark")).toEqual(["김치찌개"]);

  await button(page, "Account: 새벽감자").click();
  await link(page, "Liked articles").click();
  await link(page, "김치찌개를 끓였습니다").click();
  await page.getByRole("button", { name: "Like 1", pressed: true }).waitFor();
  await button(page, "Account: 새벽감자").click();
  await button(page, "Sign out").click();
  await page.getByRole("button", { name: "Like 1", pressed: false }).waitFor();
  expect(page.operations.filter((name) => name === "RecordView")).toHaveLength(1);
});

it("carries a report to the moderators, and a removal to the reader and the author", async () => {
  const author = await site.member();
  const id = await author.post({ title: "Cheap watches" });
  const reader = await open(await site.member(), `/articles/${id}`);
  await answerPrompt(reader, "Report", { Reason: "An advert" });

  const moderator = await open(await site.member({ role: "MODERATOR" }), "/moderation");
  await sees(moderator, "An advert");
  await answerPrompt(moderator, "Remove", { Reason: "No adverts" });
  await sees(moderator, "No reports here.");
  await sees(reader, "Nothing here");

  const notified = await open(author, "/");
  await link(notified, "Notifications: 1 unread").click();
  await sees(notified, "Reason: No adverts");
  await link(notified, "Notifications").waitFor();

  await link(moderator, "Removed").click();
  await answerPrompt(moderator, "Restore", { Reason: "A mistake" });
  await link(moderator, "Log").click();
  await textsOf(moderator.locator(".entries .badge")).toEqual(["Restored", "Removed"]);
});

it("lets an admin make, order and delete a board, pin a notice and ban a member", async () => {
  const admin = await site.member({ role: "ADMIN" });
  const page = await open(admin, "/moderation/boards");
  await answerPrompt(page, "New board", { Name: "자유게시판", Address: "free" }, "Create");
  await button(page, "Move up").click();
  const boards = page.getByRole("navigation", { name: "Boards" }).getByRole("link");
  await textsOf(boards).toEqual(["Home", "자유게시판", "General"]);

  const member = await site.member({ name: "loud one" });
  await page.goto(`/articles/${await member.post({ board: "free", title: "Rules" })}`);
  await button(page, "Pin").click();
  await button(page, "Unpin").waitFor();
  await boards.nth(1).click();
  await textsOf(page.locator(".pinned .article-title a")).toEqual(["Rules"]);
  expect(await page.locator("li.article-row").count()).toBe(1);

  await link(page, "loud one").first().click();
  await answerPrompt(page, "Ban", { Reason: "Shouting" });
  await sees(page, /Banned until .*: Shouting/);

  const spam = await admin.post({ board: "free" });
  await admin.run(`mutation { setArticleRemoved(id: "${spam}", removed: true, reason: "Spam") }`);
  await page.goto("/moderation/boards");
  await answerPrompt(page.getByRole("listitem").first(), "Delete", { "Type “free” to confirm": "free" });
  await textsOf(boards).toEqual(["Home", "General"]);
});

it("lets a member sign in, change their profile and password, and delete their account", async () => {
  await site.member({ name: "leaver", password: "first password" });
  const page = await open(site.guest(), "/settings");
  await link(page.getByRole("main"), "Sign in").click();
  await field(page, "Name").fill("leaver");
  await field(page, "Password").fill("a wrong password");
  await button(page, "Sign in").click();
  await sees(page, "The name or the password is wrong.");
  await field(page, "Password").fill("first password");
  await button(page, "Sign in").click();

  await field(page, "About you").fill("Just\npassing.");
  await field(page, "Name").fill("renamed");
  await button(page, "Save").click();
  await button(page, "Account: renamed").waitFor();
  expect(await site.guest().run('{ user(name: "renamed") { bio } }')).toEqual({ user: { bio: "Just\npassing." } });
  await field(page, "Current password").fill("first password");
  await field(page, "New password").fill("second password");
  await button(page, "Change password").click();
  await sees(page, "Password changed.");

  await page.goto("/boards/general/write");
  await field(page, "Title").fill("Never sent");
  await page.goto("/settings");
  await answerPrompt(page, "Delete account", { Password: "second password" });
  await link(page, "Sign up").waitFor();
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("Never sent");
  expect(await site.guest().run('{ user(name: "renamed") { id } }')).toEqual({ user: null });
});

it("jumps to any page, and comes Back to the same scroll position", async () => {
  const author = await site.member({ role: "ADMIN" });
  await author.run('mutation { createBoard(slug: "long", name: "Long") { id } }');
  await Promise.all(Array.from({ length: 65 }, (_, i) => author.post({ board: "long", title: `Post ${i}` })));
  const page = await open(author, "/boards/long", { viewport: { width: 390, height: 700 } });
  await field(page, "Go to page").fill("3");
  await button(page, "Go").click();
  await expect.poll(() => page.locator("li.article-row").count()).toBe(5);
  await link(page, "Previous page").click();

  const title = page.locator("li.article-row .article-title a").nth(25);
  await title.hover();
  const position = await page.evaluate("scrollY");
  expect(position).toBeGreaterThan(500);
  await title.click();
  await page.getByRole("article").waitFor();
  expect(await page.evaluate("scrollY")).toBe(0);
  await page.goBack();
  await expect.poll(() => page.evaluate("[location.search, scrollY]")).toEqual(["?page=2", position]);
});
