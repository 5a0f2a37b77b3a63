import { REASONS } from "@hotboard/core";
import { expect, it } from "vitest";
import { en } from "../../web/src/i18n/en.ts";
import { ko } from "../../web/src/i18n/ko.ts";
import { useSite } from "../support/site.ts";
import { button, field, link, sees, textsOf, useBrowser } from "./browser.ts";

const site = useSite();
const open = useBrowser();

const placeholdersOf = (text) => text.match(/{{\w+/g)?.sort();

it("has every reason in both languages, with the same limits", () => {
  expect(Object.keys(en.reason)).toEqual(REASONS);
  for (const reason of REASONS) {
    expect(en.reason[reason]).toMatch(/^[^가-힣]+\.$/);
    expect(ko.reason[reason]).toMatch(/[가-힣]\.$/);
    expect(placeholdersOf(ko.reason[reason])).toEqual(placeholdersOf(en.reason[reason]));
  }
});

it("explains refusals in Korean, with their limits", async () => {
  const admin = await site.member({ role: "ADMIN", password: "a long password" });
  const page = await open(admin, "/boards/general/write", { locale: "ko-KR", expected: /400|415/ });
  const alert = () => textsOf(page.getByRole("alert"));
  await field(page, "제목").fill("   ");
  await button(page, "등록").click();
  await alert().toEqual(["제목: 내용을 입력해 주세요."]);

  const photo = { name: "IMG_1.HEIC", mimeType: "image/heic", buffer: Buffer.from("Cut short") };
  await page.locator("[type=file]").setInputFiles(photo);
  await sees(page, ko.reason.IMAGE_UNREADABLE);

  await page.goto(`/moderation/members?name=${"가".repeat(31)}`);
  await sees(page, "이름: 30자까지 입력할 수 있습니다.");

  await page.goto("/settings");
  await button(page, "회원 탈퇴").click();
  const dialog = page.getByRole("dialog");
  await sees(dialog, "다른 사람이 쓴 댓글과 답글은 남고");
  for (const [password, text] of [
    ["a wrong password", ko.reason.WRONG_PASSWORD],
    ["a long password", ko.reason.LAST_ADMIN],
  ]) {
    await field(dialog, "비밀번호").fill(password);
    await button(dialog, "회원 탈퇴").click();
    await alert().toEqual([text]);
  }
});

it("shows a member their own screens without first turning them away, even when they are banned", async () => {
  const [admin, member] = [await site.member({ role: "ADMIN" }), await site.member()];
  const id = await member.post();
  await admin.comment(id);
  await admin.run(`mutation { banUser(userId: "${member.id}", reason: "Rude") { id } }`);
  await site.drained();
  const prepare = (tab) =>
    tab.addInitScript(() => {
      window.headings = new Set();
      const note = () => document.querySelectorAll("h1").forEach((heading) => headings.add(heading.textContent));
      new MutationObserver(note).observe(document, { childList: true, subtree: true, characterData: true });
    });
  const page = await open(member, "/notifications", { prepare });
  await link(page, `${admin.name} commented on your article`).click();
  await sees(page, "While you are banned, you can only read.");
  expect(await page.evaluate("[...headings]")).toEqual(["Notifications", "A title"]);
  expect(page.operations).not.toContain("MarkRead");
  await textsOf(page.locator(".actions > :not(.like)")).toEqual([]);
});

it("offers a moderator only what a moderator may do, and an admin a claim code that is whole", async () => {
  const [admin, member] = [await site.member({ role: "ADMIN" }), await site.member()];
  await admin.run('mutation { createBoard(slug: "notices", name: "Notices") { id } }');
  await admin.run('mutation { updateBoard(slug: "notices", postingRole: ADMIN) { id } }');
  const id = await admin.post();
  await admin.comment(id);
  await member.comment(id);
  const page = await open(await site.member({ role: "MODERATOR" }), `/articles/${id}`);
  const actions = (scope) => textsOf(page.locator(`${scope} .actions > :not(.like)`));
  await actions(".comment").toEqual(["Reply", "Report", "Reply", "Remove"]);
  await actions("article").toEqual(["Report"]);
  expect(page.operations.filter((name) => name === "Admins")).toHaveLength(1);
  await page.goto(`/articles/${await member.post()}`);
  await actions("article").toEqual(["Report", "Pin", "Lock", "Remove"]);

  const phone = await open(admin, `/users/${member.name}`, { viewport: { width: 320, height: 600 } });
  await button(phone, "Claim code").click();
  await button(phone, "Create").click();
  await sees(phone, `The member enters it at ${site.url}/claim. It works once, within 7 days`);
  const hidden = (box) => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight];
  expect(await field(phone, "Claim code").evaluate(hidden)).toEqual([0, 0]);
});
