import sharp from "sharp";
import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import {
  answerPrompt,
  button,
  field,
  holdBack,
  link,
  loseAnswer,
  onNext,
  sees,
  textsOf,
  useBrowser,
  valueOf,
} from "./browser.ts";

const site = useSite();
const open = useBrowser();

const expected = /ERR_FAILED/;
const UNREACHED = "The server could not be reached.";
const commentsOf = (page) => textsOf(page.locator(".comment > .prose"));

async function bodiesBy(author) {
  const { user } = await author.run(`{ user(name: "${author.name}") { articles { nodes { body } } } }`);
  return user.articles.nodes.map(({ body }) => body);
}

async function write(page, body) {
  await field(page, "Title").fill("A title");
  await field(page, "Body").fill(body);
}

it("posts once when the text is touched or changed after a lost answer", async () => {
  const author = await site.member();
  const page = await open(author, "/boards/general/write", { expected });
  await write(page, "Once");
  await loseAnswer(page, "CreateArticle");
  await button(page, "Publish").click();
  await sees(page, UNREACHED);
  await field(page, "Body").pressSequentially(" more");
  await button(page, "Publish").click();
  await sees(page, "An earlier version of this text is already posted.");
  expect(await bodiesBy(author)).toEqual(["Once"]);
  await button(page, "Update what I posted").click();
  await page.waitForURL(/articles\/\d+$/);
  expect(await bodiesBy(author)).toEqual(["Once more"]);

  const box = field(page, "Write a comment");
  await box.fill("First");
  await loseAnswer(page, "CreateComment");
  await button(page, "Post comment").click();
  await sees(page, UNREACHED);
  await box.press("Space");
  await box.press("Backspace");
  await button(page, "Post comment").click();
  await valueOf(box).toBe("");
  await commentsOf(page).toEqual(["First"]);

  await box.fill("Second");
  await loseAnswer(page, "CreateComment");
  await button(page, "Post comment").click();
  await sees(page, UNREACHED);
  await box.fill("Third");
  await button(page, "Post comment").click();
  await button(page, "Make this a separate post").click();
  await button(page, "Post comment").click();
  await commentsOf(page).toEqual(["First", "Second", "Third"]);
});

it("sees no conflict in its own Save whose answer was lost, and gives up on a request that hangs", async () => {
  const author = await site.member();
  const id = await author.post();
  const page = await open(author, `/articles/${id}/edit`, { expected, prepare: (tab) => tab.clock.install() });
  await field(page, "Title").fill("Spaced ");
  await loseAnswer(page, "UpdateArticle");
  await button(page, "Save").click();
  await sees(page, UNREACHED);

  await field(page, "Body").fill("Saved at last");
  await onNext(page, "UpdateArticle", () => page.clock.fastForward(31_000));
  await button(page, "Save").click();
  await sees(page, "The server took too long to answer.");
  await button(page, "Save").click();
  await textsOf(page.locator("article :is(h1, .prose)")).toEqual(["Spaced", "Saved at last"]);
});

it("keeps what is typed while a comment is sent, and leaves Preview once one is posted", async () => {
  const author = await site.member();
  const page = await open(author, `/articles/${await author.post()}`);
  const box = field(page, "Write a comment");
  await box.fill("Sent.");
  const release = await holdBack(page, "CreateComment");
  await box.press("Control+Enter");
  await box.pressSequentially(" Next");
  release();
  await valueOf(box).toBe("Next");

  await button(page, "Preview").click();
  await button(page, "Post comment").click();
  await commentsOf(page).toEqual(["Sent.", "Next"]);
  await box.waitFor();
});

it("keeps a reply whose parent is deleted, and a comment whose article is locked or deleted", async () => {
  const admin = await site.member({ role: "ADMIN" });
  const id = await admin.post();
  const parents = [await admin.comment(id), await admin.comment(id)];
  const page = await open(await site.member(), `/articles/${id}`);
  async function replyAndLoseParent(parentId, text) {
    await button(page.locator(`#comment-${parentId}`), "Reply").click();
    await page.keyboard.type(text);
    await admin.run(`mutation { deleteComment(id: "${parentId}") }`);
    await sees(page, "The comment that you were answering was deleted.");
  }

  await replyAndLoseParent(parents[0], "Still ");
  await page.keyboard.type("typing");
  await page.keyboard.press("Control+Enter");
  await commentsOf(page).toEqual(["A comment.", "Still typing"]);

  const unsent = () =>
    expect.poll(() => field(page, "Text that you have not sent").evaluateAll((boxes) => boxes.map((box) => box.value)));
  await replyAndLoseParent(parents[1], "Orphan");
  await page.reload();
  await unsent().toEqual(["Orphan"]);
  await answerPrompt(page, "Discard");

  await field(page, "Write a comment").fill("Too late");
  await admin.run(`mutation { setArticleLocked(id: "${id}", locked: true) { id } }`);
  await unsent().toEqual(["Too late"]);
  await admin.run(`mutation { deleteArticle(id: "${id}") }`);
  await sees(page, "Nothing here");
  await unsent().toEqual(["Too late"]);
});

it("asks before it discards an edit, and shows both texts when two devices edit one comment", async () => {
  const author = await site.member();
  const articleId = await author.post();
  const id = await author.comment(articleId, { body: "Original" });
  const page = await open(author, `/articles/${articleId}`);
  const box = field(page, "Edit your comment");
  await button(page, "Edit").click();
  await box.fill("Mine");
  await answerPrompt(page.locator(".comment"), "Cancel", {}, "Keep editing");

  await author.run(`mutation { updateComment(id: "${id}", body: "Theirs") { id } }`);
  await button(page, "Save").click();
  await valueOf(field(page, "Saved version")).toBe("Theirs");
  await valueOf(box).toBe("Mine");
  await button(page, "Replace with my text").click();
  await commentsOf(page).toEqual(["Mine"]);

  await link(page, "Edit").click();
  await field(page, "Body").fill("Regretted");
  await answerPrompt(page, "Cancel", {}, "Discard");
  await link(page, "Edit").click();
  await valueOf(field(page, "Body")).toBe("A body.");
});

it("keeps each tab's draft apart, and hands a closed tab's to the next", async () => {
  const author = await site.member();
  const first = await open(author, "/boards/general/write");
  await write(first, "First tab");
  const second = await first.newTab("/boards/general/write");
  await write(second, "Second tab");
  await second.reload();
  await valueOf(field(second, "Body")).toBe("Second tab");
  await button(second, "Publish").click();
  await second.waitForURL(/articles\/\d+$/);

  await valueOf(field(first, "Body")).toBe("First tab");
  await first.reload();
  await valueOf(field(first, "Body")).toBe("First tab");
  await first.close();
  await second.goto("/boards/general/write");
  await button(second, "Publish").click();
  await second.waitForURL(/articles\/\d+$/);
  expect(await bodiesBy(author)).toEqual(["First tab", "Second tab"]);
  expect(await second.evaluate(() => JSON.stringify(localStorage))).not.toContain("draft");
});

it("puts an image where it was pasted without moving the caret, and takes text over a picture of it", async () => {
  const png = await sharp({ create: { width: 4, height: 3, channels: 3, background: "teal" } })
    .png()
    .toBuffer();
  const page = await open(await site.member(), "/boards/general/write");
  const body = field(page, "Body");
  /** Returns whether the browser is left to paste the text. */
  const paste = ({ text = "", name = "teal.png", type = "image/png" } = {}) =>
    body.evaluate(
      (textarea, clip) => {
        const clipboardData = new DataTransfer();
        clipboardData.items.add(new File([new Uint8Array(clip.bytes)], clip.name, { type: clip.type }));
        clipboardData.setData("text/plain", clip.text);
        return textarea.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
      },
      { text, name, type, bytes: [...png] },
    );

  await body.fill("Start. End.");
  expect(await paste({ text: "a\tb" })).toBe(true);
  await paste({ name: "paper.pdf", type: "application/pdf" });
  await sees(page, "That file is not an image");

  const upload = Promise.withResolvers();
  await page.route("/images", (route) => upload.promise.then(() => route.continue()));
  await body.evaluate((textarea) => textarea.setSelectionRange(7, 7));
  await paste({ text: "teal.png" });
  await page.keyboard.type("One sen");
  await sees(page, "Uploading…");
  // What a reload would bring back.
  expect(await page.evaluate(() => JSON.stringify(localStorage))).toContain("Start. One senEnd.");

  const ime = await page.context().newCDPSession(page);
  await ime.send("Input.imeSetComposition", { text: "하", selectionStart: 1, selectionEnd: 1 });
  await Promise.all([page.waitForResponse("/images"), upload.resolve()]);
  await ime.send("Input.imeSetComposition", { text: "한", selectionStart: 1, selectionEnd: 1 });
  await ime.send("Input.insertText", { text: "한" });
  await valueOf(body).toContain("![teal]");
  await page.keyboard.type("tence. ");
  await valueOf(body).toMatch(/^Start\. !\[teal]\(\S+\)\nOne sen한tence\. End\.$/);
});

it("saves only the fields that were changed", async () => {
  const admin = await site.member({ role: "ADMIN" });
  const page = await open(admin, "/settings");
  await field(page, "About you").fill("A bio");
  await admin.run('mutation { updateProfile(name: "elsewhere") { id } }');
  for (const bio of ["A bio", "Another"]) {
    await field(page, "About you").fill(bio);
    await button(page, "Save").click();
    await expect
      .poll(() => admin.run("{ me { user { name bio } } }"))
      .toEqual({ me: { user: { name: "elsewhere", bio } } });
    await valueOf(field(page, "Name")).toBe("elsewhere");
  }

  await admin.run('mutation { createBoard(slug: "staff", name: "Staff") { id } }');
  await page.goto("/moderation/boards");
  const row = page.getByRole("listitem").filter({ hasText: "/staff" });
  await row.waitFor();
  await admin.run('mutation { updateBoard(slug: "staff", postingRole: ADMIN) { id } }');
  await answerPrompt(row, "Edit", { Description: "Ours" }, "Save");
  expect(await admin.run('{ board(slug: "staff") { description postingRole } }')).toEqual({
    board: { description: "Ours", postingRole: "ADMIN" },
  });
});
