import sharp from "sharp";
import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { answerPrompt, button, field, sees, textsOf, useBrowser } from "./browser.ts";

const site = useSite();
const open = useBrowser();

async function articlesBy(author) {
  const { user } = await author.run(`{ user(name: "${author.name}") { articles { nodes { title body } } } }`);
  return user.articles.nodes;
}

it("posts once through a lost answer, a reload and a double click", async () => {
  const author = await site.member();
  const page = await open(author, "/boards/general/write", { expected: /ERR_FAILED/ });
  await field(page, "Title").fill("Once");
  await field(page, "Body").fill("Only once.");
  await page.route("/graphql", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await button(page, "Publish").click();
  await sees(page, "The server could not be reached.");

  await page.reload();
  expect(await field(page, "Body").inputValue()).toBe("Only once.");
  await button(page, "Publish").dblclick();
  await page.waitForURL(/articles\/\d+$/);
  expect(await articlesBy(author)).toEqual([{ title: "Once", body: "Only once." }]);
  await page.goto("/boards/general/write");
  expect(await field(page, "Title").inputValue()).toBe("");
});

it("keeps both texts in sight when an edit conflicts", async () => {
  const author = await site.member();
  const id = await author.post({ title: "Title", body: "Original" });
  const page = await open(author, `/articles/${id}/edit`);
  await field(page, "Body").fill("Mine");
  await author.run(`mutation { updateArticle(id: "${id}", input: { body: "Theirs", expectedVersion: 1 }) { id } }`);
  await button(page, "Save").click();

  expect(await field(page, "Saved version").inputValue()).toBe("Title\n\nTheirs");
  expect(await field(page, "Body").inputValue()).toBe("Mine");
  expect(await articlesBy(author)).toEqual([{ title: "Title", body: "Theirs" }]);
  await button(page, "Replace with my text").click();
  await textsOf(page.locator("article .prose")).toEqual(["Mine"]);

  await answerPrompt(page, "Delete");
  await page.waitForURL("/boards/general");
  expect(await articlesBy(author)).toEqual([]);
});

it("does not submit on the Enter that completes a Hangul syllable", async () => {
  const author = await site.member();
  const page = await open(author, `/articles/${await author.post()}`);
  await field(page, "Write a comment").fill("안녕");
  const keyboard = await page.context().newCDPSession(page);
  await keyboard.send("Input.imeSetComposition", { text: "하", selectionStart: 1, selectionEnd: 1 });
  await page.keyboard.press("Control+Enter");
  await keyboard.send("Input.insertText", { text: "하세요" });
  await page.keyboard.press("Control+Enter");
  await textsOf(page.locator(".comment .prose")).toEqual(["안녕하세요"]);

  await button(page, "Edit").click();
  await field(page, "Edit your comment").fill("고쳤습니다");
  await button(page, "Save").click();
  await textsOf(page.locator(".comment .prose")).toEqual(["고쳤습니다"]);
});

it("uploads pasted and dropped images", async () => {
  const png = await sharp({ create: { width: 40, height: 30, channels: 3, background: "teal" } })
    .png()
    .toBuffer();
  const page = await open(await site.member(), "/boards/general/write");
  await field(page, "Title").fill("Pictures");
  await field(page, "Body").evaluate(
    (textarea, bytes) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], "teal.png", { type: "image/png" }));
      textarea.dispatchEvent(new ClipboardEvent("paste", { clipboardData: data, bubbles: true }));
      textarea.dispatchEvent(new DragEvent("drop", { dataTransfer: data, bubbles: true }));
    },
    [...png],
  );
  await expect.poll(() => field(page, "Body").inputValue()).toMatch(/^(!\[teal]\(\S+\)\n){2}$/);
  await button(page, "Publish").click();
  await expect
    .poll(() => page.locator("article img").evaluateAll((images) => images.map((image) => image.naturalWidth)))
    .toEqual([40, 40]);
});

it("shows a like at once, and takes it back with the wait when it is rate-limited", async () => {
  const member = await site.member();
  const page = await open(member, `/articles/${await member.post()}`, { expected: /429/ });
  await expect.poll(() => page.operations).toContain("RecordView");
  const answer = Promise.withResolvers();
  const errors = [{ message: "Slow down.", extensions: { code: "RATE_LIMITED", retryAfterSeconds: 12 } }];
  await page.route("/graphql", (route) => answer.promise.then(() => route.fulfill({ status: 429, json: { errors } })));

  await button(page, "Like 0").click();
  await button(page, "Like 1").waitFor();
  answer.resolve();
  await sees(page, "Too many requests. Try again in 12 seconds.");
  await button(page, "Like 0").waitFor();
});
