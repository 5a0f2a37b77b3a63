import { expect, it } from "vitest";
import { HEIC, TILE } from "../image/heif.ts";
import { useSite } from "../support/site.ts";
import { button, field, link, useBrowser } from "./browser.ts";

const site = useSite({ workers: false });
const open = useBrowser();

it.each(["50%25", "100%", "a%2Fb/c?#"])("opens the profile of %s from its link, and again on reload", async (name) => {
  const id = await (await site.member({ name })).post();
  const page = await open(site.guest(), `/articles/${id}`);
  await link(page, name).click();
  await expect.poll(() => page.title()).toBe(`${name} · Hotboard`);
  await page.reload();
  await page.getByRole("heading", { name }).waitFor();
});

it("opens the profile of an account that was named .. before that was refused", async () => {
  const member = await site.member();
  await site.db.query("UPDATE account.user SET name = '..', name_key = '..' WHERE id = $1", [member.id]);
  const page = await open(site.guest(), `/articles/${await member.post()}`);
  await link(page, "..").click();
  await page.getByRole("heading", { name: ".." }).waitFor();
  await page.reload();
  await expect.poll(() => page.title()).toBe(".. · Hotboard");
});

it("uploads a HEIC from the file picker, on a system that knows no type for it", async () => {
  const page = await open(await site.member(), "/boards/general/write");
  await field(page, "Title").fill("From a phone");
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "IMG_1.HEIC", mimeType: "application/octet-stream", buffer: HEIC });
  await expect.poll(() => field(page, "Body").inputValue()).toMatch(/^!\[IMG_1]\(\S+\)\n$/);
  await button(page, "Publish").click();
  await expect.poll(() => page.locator("article img").evaluate((image) => image.naturalWidth)).toBe(TILE);
});
