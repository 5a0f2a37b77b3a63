import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { accessibilityFaults, button, field, textsOf, useBrowser } from "./browser.ts";

const site = useSite();
const open = useBrowser();

it("edits and previews plain text as plain text", async () => {
  const author = await site.member();
  const id = await author.post({ body: "*a*", format: "TEXT" });
  await author.comment(id, { body: "*b*", format: "TEXT" });
  const page = await open(author, `/articles/${id}/edit`);
  async function revise(label, text) {
    await field(page, label).fill(text);
    const form = page.locator("form", { has: field(page, label) });
    await button(form, "Preview").click();
    await textsOf(form.locator(".prose")).toEqual([text]);
    expect(await button(form, "Image").count()).toBe(0);
    await button(form, "Save").click();
    await form.waitFor({ state: "detached" });
  }

  await revise("Body", "# **c**");
  await button(page, "Edit").click();
  await revise("Edit your comment", "- **d**");
  await textsOf(page.locator(".prose")).toEqual(["# **c**", "- **d**"]);
});

it("shows tasks, and leads to a footnote and back", async () => {
  const author = await site.member();
  const id = await author.post({ body: "- [x] Done[^a]\n- [ ] To do\n\n[^a]: A note." });
  const page = await open(site.guest(), `/articles/${id}`);
  expect([await field(page, "Done1").isChecked(), await field(page, "To do").isChecked()]).toEqual([true, false]);
  expect(await accessibilityFaults(page)).toEqual([]);

  const focused = page.locator(":focus");
  await page.locator(".prose sup a").click();
  expect(await focused.locator("..").innerText()).toContain("A note.");
  await page.keyboard.press("Enter");
  await textsOf(focused).toEqual(["1"]);
  expect(new URL(page.url()).hash).toBe("");
});
