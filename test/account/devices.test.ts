import { expect, it } from "vitest";
import { Client } from "../support/client.ts";
import { useSite } from "../support/site.ts";
import { CHANGE_PASSWORD, CREATE_CODE, outcome, PASSWORD } from "./operations.ts";

const site = useSite({ workers: false, env: { HOTBOARD_RATE_LIMITS: "on" } });

const enter = (field, key) => `mutation ($name: String!, $password: String!, $deviceToken: String) {
  session: ${field}(${key}: $name, password: $password, deviceToken: $deviceToken) { token deviceToken }
}`;
const [SIGN_IN, SIGN_UP, CLAIM] = [enter("signIn", "name"), enter("signUp", "name"), enter("claimAccount", "code")];

const sessionOf = async (client, mutation, name, deviceToken?) =>
  (await client.run(mutation, { name, password: PASSWORD, deviceToken })).session;
const times = (n, attempt) => Promise.all(Array.from({ length: n }, (_, i) => attempt(i)));
const signIn = (client, name, deviceToken?, password = PASSWORD) =>
  outcome(client, SIGN_IN, { name, password, deviceToken });
const guess = (client, name, deviceToken?) => signIn(client, name, deviceToken, "a wrong guess");
const checked = (outcomes) => outcomes.filter((code) => code === "UNAUTHENTICATED").length;

it("lets a known device in when its neighbours have used up every allowance of their address", async () => {
  const campus = site.guest();
  const admin = await site.member({ role: "ADMIN" });
  await site.member({ name: "ann", password: PASSWORD });
  const { createClaimCode } = await admin.run(CREATE_CODE, { id: (await site.member({ name: "cat" })).id });
  // Three people share the device, and each came to it in another way.
  const first = await sessionOf(campus, SIGN_IN, "ann");
  const second = await sessionOf(campus, SIGN_UP, "bob", first.deviceToken);
  const { token, deviceToken } = await sessionOf(campus, CLAIM, createClaimCode, second.deviceToken);

  await times(65, () => guess(campus, "ann"));
  for (const name of ["ann", "bob", "cat"]) {
    expect(await signIn(campus, name)).toBe("RATE_LIMITED");
    expect(await signIn(campus, name, deviceToken)).toBe("OK");
  }
  const cat = new Client(site.url, { ...campus, token });
  expect(await outcome(cat, CHANGE_PASSWORD, { current: PASSWORD, next: "another password" })).toBe("OK");
  expect(await signIn(campus, "cat", deviceToken, "another password")).toBe("OK");
});

it("gives a stolen token ten more guesses, at its own account alone, and leaves other devices theirs", async () => {
  const thief = site.guest();
  const stolen = (await sessionOf(site.guest(), SIGN_UP, "robbed")).deviceToken;
  const kept = (await sessionOf(site.guest(), SIGN_IN, "robbed")).deviceToken;
  expect(checked(await times(23, () => guess(thief, "robbed", stolen)))).toBe(20);
  expect(await signIn(thief, "robbed", kept)).toBe("OK");

  const own = (await sessionOf(site.guest(), SIGN_UP, "thief")).deviceToken;
  const forged = `A${stolen[0] === "A" ? "B" : "A"}${stolen.slice(2)}`;
  for (const token of [own, forged, "", "가:".repeat(9999)])
    expect(await guess(thief, "robbed", token)).toBe("RATE_LIMITED");
});

it("counts all the tokens of an earlier password as one", async () => {
  const { name } = await site.member({ password: PASSWORD });
  const intruder = site.guest();
  const tokens = await times(3, async () => (await sessionOf(intruder, SIGN_IN, name)).deviceToken);
  await site.hotboard.domains.account.resetPassword(name, "another password");
  expect(checked(await times(24, (i) => guess(intruder, name, tokens[i % 3])))).toBe(20);
});
