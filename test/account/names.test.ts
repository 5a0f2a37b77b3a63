import { nameKey } from "@hotboard/text";
import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { importContent, jsonLines } from "../transfer/importing.ts";
import { outcome, PASSWORD, SIGN_UP, signIn, UPDATE_PROFILE } from "./operations.ts";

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
  ["\u0301\u0323", "BAD_USER_INPUT"],
  ["\u{1D159}\u{1D159}", "BAD_USER_INPUT"],
  ["\uFFFC\u2800\uFFFC", "BAD_USER_INPUT"],
  ["..", "BAD_USER_INPUT"],
  ["two\nlines", "BAD_USER_INPUT"],
  ["back\u202Ewards", "BAD_USER_INPUT"],
  ["bell\u0007", "BAD_USER_INPUT"],
  ["가".repeat(31), "LIMIT_EXCEEDED"],
])("refuses the name %j", async (name, code) => {
  expect(await site.guest().failure(SIGN_UP, { name, password: PASSWORD })).toMatchObject({ code, field: "name" });
});

const rename = async (name, role = "MEMBER") => outcome(await site.member({ role }), UPDATE_PROFILE, { name });

it.each([
  ["a Cyrillic letter", "admin1", "\u0430dmin1"],
  ["a Cyrillic letter and case", "admin2", "\u0410DMIN2"],
  ["capitals whose small letters differ", "Bob", "\u0412ob"],
  ["script", "scope", "\u0455\u0441\u043E\u0440\u0435"],
  ["a letter that normalises to another", "cat", "\u03F2at"],
  ["a capital I for an l", "Alice", "aIice"],
  ["digits for letters", "Molly", "m011y"],
  ["two letters for one", "tom", "torn"],
  ["a letter beside Hangul", "감자a", "감자\u0430"],
  ["a symbol that draws nothing", "blank", "blank\u{1D159}"],
])("refuses a name that differs from another by %s", async (_, name, twin) => {
  const member = await site.member({ name });
  const taken = { code: "CONFLICT", field: "name", reason: "NAME_TAKEN" };
  expect(await site.guest().failure(SIGN_UP, { name: twin, password: PASSWORD })).toMatchObject(taken);
  expect(await (await site.member()).failure(UPDATE_PROFILE, { name: twin })).toMatchObject(taken);
  expect(await site.guest().run(USER, { name: twin })).toEqual({ user: null });
  expect(await outcome(member, UPDATE_PROFILE, { name: twin })).toBe("OK");
});

it.each([
  ["악기", "아끼"],
  ["앗사", "아싸"],
  ["김민재", "김민제"],
  ["mail", "mall"],
  ["Ian", "Lan"],
  ["René", "Rene"],
  ["Иван", "Ivan"],
  ["kim 02", "kim02"],
])("tells %s from %s", async (name, other) => {
  await site.member({ name });
  expect(await rename(other)).toBe("OK");
});

it.each(["부운영자", "[운 영 진]", "★관리자★", "Unknown", "알 수 없음", "M\u043Ederator", "ADMlN", "|admin|", "r00t"])(
  "keeps the name %s from members",
  async (name) => {
    const reserved = { code: "CONFLICT", field: "name", reason: "NAME_RESERVED" };
    expect(await site.guest().failure(SIGN_UP, { name, password: PASSWORD })).toMatchObject(reserved);
    expect(await (await site.member()).failure(UPDATE_PROFILE, { name })).toMatchObject(reserved);
  },
);

it("lets an admin take a reserved name, and anyone a name that only holds one", async () => {
  const outcomes = [
    await rename("운영팀", "ADMIN"),
    await rename("badminton"),
    await rename("건물관리자"),
    await rename("..."),
  ];
  expect(outcomes).toEqual(Array(4).fill("OK"));
});

it("leaves their names to accounts that are older than these rules, and guards each", async () => {
  const olds = [];
  for (const name of ["paypal", "p\u0430ypal", "Anonymous"]) {
    const { id } = await site.member({ password: PASSWORD });
    await site.db.query(
      "UPDATE account.user SET name = $2, name_key = $3, name_skeleton = NULL, key_skeleton = NULL WHERE id = $1",
      [id, name, nameKey(name)],
    );
    olds.push({ id, name });
  }
  expect(await outcome(site.guest(), SIGN_UP, { name: "payp\u0430l", password: PASSWORD })).toBe("CONFLICT");
  for (const { id, name } of olds) {
    const member = await signIn(site, name);
    expect(await member.run(UPDATE_PROFILE, { name, bio: "Hi" })).toEqual({ updateProfile: { name, bio: "Hi" } });
    expect([member.id, await site.guest().run(USER, { name })]).toEqual([id, { user: { id, name } }]);
  }
  await (await signIn(site, "paypal")).run(UPDATE_PROFILE, { name: "moved on" });
  expect(await rename("paypal")).toBe("CONFLICT");
});

it("numbers an imported name that is reserved, shows nothing or looks like another", async () => {
  await site.member({ name: "peach" });
  const authors = ["p\u0435ach", "plum", "pIum", "Webmaster", ".."];
  const rows = authors.map((author, i) => ({ id: i + 1, title: "Old", author, createdAt: `2020-01-0${i + 1}` }));
  await importContent(site, "jsonl", jsonLines(rows), { board: "imported" });
  const { articles } = await site.guest().run('{ articles(board: "imported") { nodes { author { name } } } }');
  expect(articles.nodes.map(({ author }) => author.name).toReversed()).toEqual([
    "p\u0435ach-2",
    "plum",
    "pIum-2",
    "Webmaster-2",
    "..-1",
  ]);
});

it("gives a name to one of those who ask for it together", async () => {
  const tries = ["racer", "RACER", "Racer"].map((name) => outcome(site.guest(), SIGN_UP, { name, password: PASSWORD }));
  expect((await Promise.all(tries)).toSorted()).toEqual(["CONFLICT", "CONFLICT", "OK"]);
});

it("gives only one of the look-alikes that are asked for together", async () => {
  const members = [await site.member(), await site.member(), await site.member()];
  const tries = ["apex", "\u0430pex", "ap\u0435x"].map((name, i) => outcome(members[i], UPDATE_PROFILE, { name }));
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
