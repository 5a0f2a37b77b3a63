import { argon2Sync, hash } from "node:crypto";
import { beforeAll, expect, it } from "vitest";
import { Client } from "../support/client.ts";
import { useSite } from "../support/site.ts";
import {
  CHANGE_PASSWORD,
  CLAIM,
  CREATE_CODE,
  holderOf,
  ME,
  outcome,
  PASSWORD,
  SET_ROLE,
  SIGN_IN,
  SIGN_OUT,
  SIGN_UP,
  signIn,
} from "./operations.ts";

const site = useSite({ workers: false });
let other;
beforeAll(async () => void (other = await site.addGateway({ HOTBOARD_PASSWORD_SIGN_UP: "off" })));

it("signs up and in, and stores neither the password nor the token", async () => {
  const { signUp } = await site.guest().run(SIGN_UP, { name: " 홍길동 ", password: "비밀번호는 여덟 자" });
  expect(await holderOf(site, signUp).run(ME)).toEqual({
    me: { id: signUp.user.id, hasPassword: true, user: { name: "홍길동", role: "MEMBER", ban: null } },
  });
  const decomposed = await signIn(site, "홍길동".normalize("NFD"), "비밀번호는 여덟 자".normalize("NFD"));
  expect(decomposed.id).toBe(signUp.user.id);

  const [stored] = await site.db.query(
    "SELECT password_hash FROM account.user u JOIN account.session s ON u.id = user_id WHERE s.id = $1",
    [hash("sha256", signUp.token, "base64url")],
  );
  expect(stored.password_hash).toMatch(/^\$argon2id\$v=19\$m=19456,t=2,p=1\$[\w+/]{22}\$[\w+/]{43}$/);
});

it("checks a password against the cost that its hash names", async () => {
  const { id, name } = await site.member();
  const recipe = { nonce: "twelve bytes", memory: 64, passes: 3, parallelism: 2, tagLength: 24 };
  const tag = argon2Sync("argon2id", { ...recipe, message: PASSWORD }).toString("base64");
  const stored = `$argon2id$v=19$m=64,t=3,p=2$${btoa(recipe.nonce)}$${tag}`;
  await site.db.query("UPDATE account.user SET password_hash = $2 WHERE id = $1", [id, stored]);
  expect((await signIn(site, name)).id).toBe(id);
});

it("gives one answer for a wrong password, an unknown name and an account with no password", async () => {
  const names = [(await site.member({ password: PASSWORD })).name, "nobody", (await site.member()).name];
  for (const name of names) {
    expect(await site.guest().failure(SIGN_IN, { name, password: "" })).toMatchObject({
      code: "UNAUTHENTICATED",
      message: "The name or the password is wrong.",
    });
  }
});

it.each([
  ["seven77", "BAD_USER_INPUT"],
  ["🎉".repeat(257), "LIMIT_EXCEEDED"],
])("refuses a password outside the limits (%#)", async (password, code) => {
  expect(await site.guest().failure(SIGN_UP, { name: "limits", password })).toMatchObject({ code, field: "password" });
});

it("can turn password sign-up off, and says so", async () => {
  const guest = site.guest().at(other);
  expect(await guest.run("{ site { passwordSignUp } }")).toEqual({ site: { passwordSignUp: false } });
  expect(await outcome(guest, SIGN_UP, { name: "late", password: PASSWORD })).toBe("FORBIDDEN");
});

it("describes the site", async () => {
  const query = "{ site { name timeZone today limits { title { min max } imageBytes imagesPerDay } } }";
  const today = () => new Date().toLocaleDateString("sv", { timeZone: "Asia/Seoul" });
  const before = today();
  expect((await site.guest().run(query)).site).toEqual({
    name: "Hotboard",
    timeZone: "Asia/Seoul",
    today: expect.toBeOneOf([before, today()]),
    limits: { title: { min: 1, max: 300 }, imageBytes: 10_485_760, imagesPerDay: 100 },
  });
});

it("ends one session at sign-out, at once on a gateway that had cached it", async () => {
  const phone = await site.member({ password: PASSWORD });
  const laptop = await signIn(site, phone.name);
  await phone.at(other).run(ME);
  await phone.run(SIGN_OUT);
  expect(await outcome(phone.at(other), ME)).toBe("UNAUTHENTICATED");
  expect(await outcome(laptop.at(other), ME)).toBe("OK");
});

it("ends every other session when the password changes", async () => {
  const owner = await site.member({ password: PASSWORD });
  const thief = (await signIn(site, owner.name)).at(other);
  await thief.run(ME);
  const next = "a better password";
  expect(await owner.failure(CHANGE_PASSWORD, { current: "a guess", next })).toMatchObject({ field: "current" });
  expect(await owner.failure(CHANGE_PASSWORD, { current: PASSWORD, next: "short" })).toMatchObject({ field: "next" });
  await owner.run(CHANGE_PASSWORD, { current: PASSWORD, next });

  expect([await outcome(thief, ME), await outcome(owner.at(other), ME)]).toEqual(["UNAUTHENTICATED", "OK"]);
  expect(await outcome(site.guest(), SIGN_IN, { name: owner.name, password: PASSWORD })).toBe("UNAUTHENTICATED");
  expect((await signIn(site, owner.name, next)).id).toBe(owner.id);
});

it("gives no session for a password that was replaced while it was being checked", async () => {
  const { id, name } = await site.member({ password: PASSWORD });
  let attempt;
  await site.db.transaction(async (tx) => {
    await tx.query("UPDATE account.user SET password_hash = NULL WHERE id = $1", [id]);
    attempt = outcome(site.guest(), SIGN_IN, { name, password: PASSWORD });
    const waiting = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
    await expect.poll(() => site.db.query(waiting)).toHaveLength(1);
  });
  expect(await attempt).toBe("UNAUTHENTICATED");
});

it("ends a cached session when its time is up, and sweeps it", async () => {
  const member = await site.member();
  await site.db.query("UPDATE account.session SET expires_at = now() + interval '2 s' WHERE user_id = $1", [member.id]);
  await member.run(ME);
  await expect.poll(() => outcome(member, ME), { interval: 200 }).toBe("UNAUTHENTICATED");

  const stays = await site.member();
  await site.hotboard.domains.account.schedules[0].run();
  const left = await site.db.query("SELECT user_id FROM account.session WHERE user_id = ANY($1)", [
    [member.id, stays.id],
  ]);
  expect(left).toEqual([{ user_id: stays.id }]);
});

it("authenticates 12,000 known sessions without the database", async () => {
  const { id } = await site.member();
  const tokens = Array.from({ length: 12_000 }, (_, i) => `token-${i}`);
  await site.db.query(
    "INSERT INTO account.session (id, user_id, expires_at) SELECT unnest($1::text[]), $2, now() + interval '1 hour'",
    [tokens.map((token) => hash("sha256", token, "base64url")), id],
  );
  const everyone = () => Promise.all(tokens.map((token) => other.hotboard.domains.account.authenticate(token)));
  let statements = 0;
  other.hotboard.db.pool.on("acquire", () => statements++);
  await everyone();
  expect(statements).toBeGreaterThan(0);
  statements = 0;
  expect(new Set((await everyone()).map((viewer) => viewer.id))).toEqual(new Set([id]));
  expect(statements).toBe(0);
});

it("refuses a token that it never issued", async () => {
  expect(await outcome(new Client(site.url, { token: "a.b.c" }), ME)).toBe("UNAUTHENTICATED");
});

it("lets a claim code in once, and ends the account's sessions", async () => {
  const admin = await site.member({ role: "ADMIN" });
  const imported = await site.member();
  const { createClaimCode: replaced } = await admin.run(CREATE_CODE, { id: imported.id });
  const { createClaimCode: code } = await admin.run(CREATE_CODE, { id: imported.id });
  expect(await site.guest().failure(CLAIM, { code: replaced, password: PASSWORD })).toMatchObject({ field: "code" });
  expect(await site.guest().failure(CLAIM, { code, password: "short" })).toMatchObject({ field: "password" });

  const claims = await Promise.all([1, 2, 3].map(() => outcome(site.guest(), CLAIM, { code, password: PASSWORD })));
  expect(claims.toSorted()).toEqual(["BAD_USER_INPUT", "BAD_USER_INPUT", "OK"]);
  expect(await outcome(imported, ME)).toBe("UNAUTHENTICATED");
  expect((await signIn(site, imported.name)).id).toBe(imported.id);
});

it("refuses a claim code that has expired, or whose issuer is no longer an admin", async () => {
  const [admin, leaving] = [await site.member({ role: "ADMIN" }), await site.member({ role: "ADMIN" })];
  const { createClaimCode: kept } = await leaving.run(CREATE_CODE, { id: admin.id });
  await admin.run(SET_ROLE, { id: leaving.id, role: "MEMBER" });
  const { createClaimCode: old } = await admin.run(CREATE_CODE, { id: leaving.id });
  await site.db.query("UPDATE account.claim_code SET expires_at = now() WHERE user_id = $1", [leaving.id]);
  for (const code of [kept, old]) {
    expect(await site.guest().failure(CLAIM, { code, password: PASSWORD })).toMatchObject({ field: "code" });
  }
});
