import { decodeJwt, importJWK, SignJWT, UnsecuredJWT } from "jose";
import { afterAll, expect, it } from "vitest";
import { Client } from "../support/client.ts";
import { useSite } from "../support/site.ts";
import { subscribe } from "../support/socket.ts";
import { BAN, DELETE_ACCOUNT, ME, outcome, SIGN_OUT } from "./operations.ts";
import { newKey, startProvider } from "./provider.ts";

const provider = await startProvider();
afterAll(() => provider[Symbol.asyncDispose]());
const site = useSite({ workers: false, env: provider.env });

const bearer = (token) => new Client(site.url, { token });
const visitor = async (subject, options?) => bearer(await provider.signIn(subject, options));
const me = async (client) => (await client.run(ME)).me;

async function sign(claims, key = provider.keys[0]) {
  return new SignJWT(claims).setProtectedHeader({ alg: "ES256", kid: provider.keys[0].kid }).sign(await importJWK(key));
}

it("makes one member at first sight, however many requests arrive together, and knows them again", async () => {
  const first = await visitor("u1", { claims: { preferred_username: "바깥사람", role: "ADMIN" } });
  const other = await site.addGateway();
  const seen = await Promise.all([first, first.at(other), first, first.at(other)].map(me));
  seen.push(await me(await visitor("u1", { claims: { preferred_username: "renamed" } })));
  const expected = { id: seen[0].id, hasPassword: false, user: { name: "바깥사람", role: "MEMBER", ban: null } };
  expect(seen).toEqual(Array.from({ length: 5 }, () => expected));
});

it("never merges a newcomer into the member who has their name", async () => {
  const admin = await site.member({ name: "Admin", role: "ADMIN" });
  const newcomer = await me(await visitor("u2", { claims: { preferred_username: "ADMIN" } }));
  expect(newcomer.id).not.toBe(admin.id);
  expect(newcomer.user).toMatchObject({ name: expect.stringMatching(/^ADMIN-\d{6}$/), role: "MEMBER" });
});

it.each([
  [{ preferred_username: "kim@example.com", name: "Kim Minji" }, /^Kim Minji$/],
  [{ name: "가".repeat(40) }, /^가{30}$/],
  [{ name: "Kim Minj\u0456" }, /^Kim Minj\u0456-\d{6}$/],
  [{ name: "운영자" }, /^운영자-\d{6}$/],
  [{ nickname: "..", name: "Dot" }, /^Dot$/],
  [{ nickname: "\0\0", name: 7 }, /^member-\d{6}$/],
])("finds a public name in %j", async (claims, name) => {
  expect((await me(await visitor(JSON.stringify(claims), { claims }))).user.name).toMatch(name);
});

it("refuses a token for another audience or issuer, an unsigned or forged one, and one that never expires", async () => {
  const claims = decodeJwt(await provider.signIn("u3"));
  const tokens = {
    audience: await provider.signIn("u3", { audience: "urn:another:app" }),
    issuer: await sign({ ...claims, iss: "urn:another:provider" }),
    unsigned: new UnsecuredJWT(claims).encode(),
    symmetric: await new SignJWT(claims).setProtectedHeader({ alg: "HS256" }).sign(Buffer.from(provider.keys[0].x)),
    forged: await sign(claims, newKey()),
    endless: await sign({ ...claims, exp: undefined }),
    expired: await sign({ ...claims, exp: claims.iat - 1 }),
    anonymous: await sign({ ...claims, sub: "" }),
    garbage: "a.b.c",
  };
  const before = await site.db.query("SELECT count(*) FROM account.user");
  for (const [kind, token] of Object.entries(tokens)) {
    expect([kind, await outcome(bearer(token), ME)]).toEqual([kind, "UNAUTHENTICATED"]);
  }
  expect(await site.db.query("SELECT count(*) FROM account.user")).toEqual(before);
  expect(await outcome(bearer(await sign(claims)), ME)).toBe("OK");
});

it("follows a rotation of keys, and then refuses the withdrawn key", async () => {
  const { id } = await me(await visitor("u4"));
  const signedByOldKey = await visitor("u4");
  provider.useKeys(newKey());
  const signedByNewKey = await visitor("u4");
  await expect.poll(() => outcome(signedByNewKey, ME), { interval: 200 }).toBe("OK");
  expect((await me(signedByNewKey)).id).toBe(id);
  expect(await outcome(signedByOldKey, ME)).toBe("UNAUTHENTICATED");
});

it("needs neither the provider nor the database for a token that it knows", async () => {
  const { token } = await visitor("u5");
  const { hotboard } = await site.addGateway();
  const viewer = await hotboard.domains.account.authenticate(token);
  const { keyFetches } = provider;
  let statements = 0;
  hotboard.db.pool.on("acquire", () => statements++);
  expect(await hotboard.domains.account.authenticate(token)).toEqual(viewer);
  expect([statements, provider.keyFetches]).toEqual([0, keyFetches]);
});

it("calls a provider that is down unavailable, and recovers", async () => {
  const client = (await visitor("u6")).at(await site.addGateway());
  provider.down = true;
  const duringOutage = await outcome(client, ME);
  provider.down = false;
  expect([duringOutage, await outcome(client, ME)]).toEqual(["UNAVAILABLE", "OK"]);
});

it("revokes one token at sign-out", async () => {
  const [phone, laptop] = [await visitor("u7"), await visitor("u7")];
  await phone.run(SIGN_OUT);
  expect([await outcome(phone, ME), await outcome(laptop, ME)]).toEqual(["UNAUTHENTICATED", "OK"]);
});

it("does not bring a deleted account back for an old token, and starts afresh for a later one", async () => {
  const [phone, laptop] = [await visitor("u8"), await visitor("u8")];
  const { id } = await me(phone);
  await phone.run(DELETE_ACCOUNT);
  expect([await outcome(phone, ME), await outcome(laptop, ME)]).toEqual(["UNAUTHENTICATED", "UNAUTHENTICATED"]);

  const claims = decodeJwt(phone.token);
  expect((await me(bearer(await sign({ ...claims, iat: claims.iat + 600 })))).id).not.toBe(id);
  expect(await outcome(laptop, ME)).toBe("UNAUTHENTICATED");
});

it("keeps a ban in force when the banned member deletes their account", async () => {
  const banned = await visitor("u9");
  await (await site.member({ role: "MODERATOR" })).run(BAN, { id: (await me(banned)).id });
  await banned.run(DELETE_ACCOUNT);
  const claims = decodeJwt(banned.token);
  expect(await outcome(bearer(await sign({ ...claims, iat: claims.iat + 600 })), ME)).toBe("UNAUTHENTICATED");
});

it("closes an open socket when its token expires", async () => {
  const client = await visitor("u10", { seconds: 4 });
  await using live = subscribe(client, "subscription { me { id } }");
  await expect.poll(() => live.data).toEqual({ me: { id: expect.any(String) } });
  await expect.poll(() => live.closed?.code).toBeOneOf([4401, 4403]);
  expect(await outcome(client, ME)).toBe("UNAUTHENTICATED");
});

it("will not start with only some of its three settings", async () => {
  await expect(site.addGateway({ HOTBOARD_JWT_AUDIENCE: "" })).rejects.toThrow(
    /^HOTBOARD_JWT_AUDIENCE: must be set too/,
  );
});
