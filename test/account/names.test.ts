import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { outcome, PASSWORD, SIGN_UP, UPDATE_PROFILE } from "./operations.ts";

const site = useSite({ workers: false });
const USER = "query ($name: String!) { user(name: $name) { id name } }";

it.each([
  ["case", "Admin", "aDMIN"],
  ["full-width letters", "kim01", "ｋｉｍ０１"],
  ["decomposed Hangul", "관리자", "관리자".normalize("NFD")],
  ["a zero-width space", "mod", "m\u200Bod"],
  ["a Hangul filler", "운영자", "운영자\u3164"],
  ["a soft hyphen and a variation selector", "staff", "st\u00ADaff\uFE0F"],
  ["a joiner inside a composed letter", "josé", "jose\u200D\u0301"],
  ["spacing", "a b", "a \u00A0b\u2800"],
  ["a sharp s", "straße", "STRASSE"],
  ["a final sigma", "οδοσ", "ΟΔΟΣ"],
])("takes names that differ by %s for one", async (_, name, twin) => {
  const { id } = await site.member({ name });
  const taken = { code: "CONFLICT", field: "name" };
  expect(await site.guest().failure(SIGN_UP, { name: twin, password: PASSWORD })).toMatchObject(taken);
  expect(await (await site.member()).failure(UPDATE_PROFILE, { name: twin })).toMatchObject(taken);
  expect(await site.guest().run(USER, { name: twin })).toEqual({ user: { id, name } });
});

it.each([
  ["x", "BAD_USER_INPUT"],
  ["x\u200B", "BAD_USER_INPUT"],
  ["\u3164\u3164", "BAD_USER_INPUT"],
  ["two\nlines", "BAD_USER_INPUT"],
  ["back\u202Ewards", "BAD_USER_INPUT"],
  ["bell\u0007", "BAD_USER_INPUT"],
  ["가".repeat(31), "LIMIT_EXCEEDED"],
])("refuses the name %j", async (name, code) => {
  expect(await site.guest().failure(SIGN_UP, { name, password: PASSWORD })).toMatchObject({ code, field: "name" });
});

it("gives a name to one of those who ask for it together", async () => {
  const tries = ["racer", "RACER", "Racer"].map((name) => outcome(site.guest(), SIGN_UP, { name, password: PASSWORD }));
  expect((await Promise.all(tries)).toSorted()).toEqual(["CONFLICT", "CONFLICT", "OK"]);
});

it("shows a new name at once on another gateway, and frees the old one", async () => {
  const member = await site.member({ name: "before" });
  const reader = site.guest().at(await site.addGateway());
  const query = `query ($id: ID!) {
    old: user(name: "before") { id } new: user(name: "after") { id } article(id: $id) { author { name } }
  }`;
  const id = await member.post();
  await reader.run(query, { id });
  await member.run(UPDATE_PROFILE, { name: "after" });
  expect(await reader.run(query, { id })).toEqual({
    old: null,
    new: { id: member.id },
    article: { author: { name: "after" } },
  });
});

it("keeps what an update leaves out, and clears a bio that is null or empty", async () => {
  const member = await site.member({ name: "profile" });
  const update = async (variables) => (await member.run(UPDATE_PROFILE, variables)).updateProfile;
  expect(await update({ bio: "안녕 🎉" })).toEqual({ name: "profile", bio: "안녕 🎉" });
  expect(await update({ name: "PROFILE" })).toEqual({ name: "PROFILE", bio: "안녕 🎉" });
  expect(await update({ bio: null })).toEqual({ name: "PROFILE", bio: null });
  expect(await update({ bio: "" })).toEqual({ name: "PROFILE", bio: null });
});

it("refuses a request's worth of combining marks, which would take minutes to normalise", async () => {
  const name = `a${"\u0301".repeat(250_000)}${"\u0323".repeat(250_000)}`;
  expect(await site.guest().failure(SIGN_UP, { name, password: PASSWORD })).toMatchObject({ code: "LIMIT_EXCEEDED" });
});
