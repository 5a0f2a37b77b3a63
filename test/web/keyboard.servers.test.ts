import { describe, expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { useBrowser } from "./browser.ts";
import { useFirefox } from "./firefox.ts";

const site = useSite();

/** Runs in the page: which key leads towards the last control of that name, or "here" if it has the focus. */
function wayTo(name) {
  const nameOf = (control) => (control.ariaLabel ?? (control.labels?.[0] ?? control).textContent).trim();
  const controls = (document.querySelector("dialog[open]") ?? document).querySelectorAll("a, button, input, textarea");
  const target = [...controls].findLast((control) => control.checkVisibility() && nameOf(control) === name);
  if (!target) return null;
  if (target === document.activeElement) return "here";
  return target.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING ? "back" : "on";
}

/** Runs in the page: the events of an IME's Enter. Returns whether the browser is left to act on the key. */
function enterWhileComposing(ctrlKey) {
  const target = document.activeElement;
  const init = { key: "Enter", ctrlKey, isComposing: true, bubbles: true, cancelable: true };
  target.dispatchEvent(new CompositionEvent("compositionstart", { bubbles: true }));
  const proceeds = target.dispatchEvent(new KeyboardEvent("keydown", init));
  target.dispatchEvent(new CompositionEvent("compositionend", { bubbles: true }));
  return proceeds;
}

/** Someone without a pointer. It uses only what Playwright's and Puppeteer's pages have in common. */
function personAt(page) {
  const { keyboard } = page;
  async function chord(modifier, key) {
    await keyboard.down(modifier);
    await keyboard.press(key);
    await keyboard.up(modifier);
  }

  async function reach(name) {
    await expect.poll(() => page.evaluate(wayTo, name), { message: name }).not.toBeNull();
    for (let presses = 0, way; (way = await page.evaluate(wayTo, name)) !== "here"; presses++) {
      expect(presses, `${name} is out of reach`).toBeLessThan(60);
      await (way === "back" ? chord("Shift", "Tab") : keyboard.press("Tab"));
    }
  }

  return {
    chord,
    press: (name) => reach(name).then(() => keyboard.press("Enter")),
    type: (name, text) => reach(name).then(() => keyboard.type(text)),
    textsOf: (selector) =>
      expect.poll(() =>
        page.$$eval(selector, (all) =>
          all.map((one) => (one.matches("input, textarea") ? one.value : one.textContent.trim())),
        ),
      ),
  };
}

describe.each([
  ["Firefox", useFirefox],
  ["Chromium", useBrowser],
])("by keyboard alone in %s", (browser, use) => {
  const open = use();

  it("signs up, posts, edits, comments, replies, likes, searches and signs out, and sends nothing in mid-syllable", async () => {
    const [name, word] = [`감자${browser}`, `찌개${browser}`];
    const page = await open(site.guest(), "/boards/general");
    const { chord, press, type, textsOf } = personAt(page);
    await press("Sign up");
    await type("Name", name);
    await type("Password", "a long password");
    await page.keyboard.press("Enter");

    await press("Write");
    await type("Title", word);
    expect(await page.evaluate(enterWhileComposing, false)).toBe(false);
    await page.keyboard.press("Enter");
    await page.keyboard.type("It needs **seven** minutes.");
    await page.evaluate(enterWhileComposing, true);
    await press("Preview");
    await textsOf(".editor-preview strong").toEqual(["seven"]);
    await press("Publish");

    await press("Edit");
    await type("Body", "Really. ");
    await press("Cancel");
    await press("Keep editing");
    await press("Save");
    await textsOf("article .prose").toEqual([expect.stringContaining("Really.")]);

    await type("Write a comment", "안녕");
    await page.evaluate(enterWhileComposing, true);
    await page.keyboard.type("하세요");
    await chord("Control", "Enter");
    await press("Reply");
    await type("Write a reply", "A reply");
    await chord("Control", "Enter");
    await textsOf(".comment .prose").toEqual(["안녕하세요", "A reply"]);
    await textsOf("button:focus").toEqual(["Reply"]);
    await press("Like 0");
    await textsOf(".like[aria-pressed=true]").toEqual(["Like 1"]);

    await site.drained();
    await type("Search", word);
    expect(await page.evaluate(enterWhileComposing, false)).toBe(false);
    await page.keyboard.press("Enter");
    await textsOf(".entry-title").toEqual([word]);
    await press(word);
    await textsOf("h1").toEqual([word]);
    await page.evaluate("history.back()");
    await textsOf(".search-form [name=q]").toEqual([word]);

    await press(`Account: ${name}`);
    await press("Sign out");
    await textsOf(".masthead .button").toEqual(["Sign in", "Sign up"]);
  });

  it("follows a notification to a comment, keeps a draft through a reload, and removes a reported post", async () => {
    const [moderator, other] = [await site.member({ role: "MODERATOR" }), await site.member()];
    const id = await moderator.post({ body: "A line.\n\n".repeat(60) });
    const page = await open(moderator, "/");
    const { press, type, textsOf } = personAt(page);
    const commentId = await other.comment(id, { body: "Cheap watches" });
    await press("Notifications: 1 unread");
    await press(`${other.name} commented on your article`);
    await expect
      .poll(() =>
        page.$eval(".comment[aria-current=true]", (item) => item.getBoundingClientRect().bottom < innerHeight),
      )
      .toBe(true);

    await type("Write a comment", "쓰던 글");
    await page.reload();
    await textsOf("textarea").toEqual(["쓰던 글"]);

    await other.run(`mutation { report(kind: COMMENT, targetId: "${commentId}", reason: "An advert") }`);
    await press(`Account: ${moderator.name}`);
    await press("Moderation");
    await textsOf(".target-body").toEqual(["Cheap watches"]);
    await press("Remove");
    await type("Reason", "No adverts");
    await page.keyboard.press("Enter");
    await textsOf(".message").toEqual(["No reports here."]);
  });
});
