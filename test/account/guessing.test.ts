import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { CHANGE_PASSWORD, outcome, PASSWORD, SIGN_IN } from "./operations.ts";

const site = useSite({ workers: false, env: { HOTBOARD_RATE_LIMITS: "on" } });

const count = (outcomes) => Object.fromEntries([...Map.groupBy(outcomes, String)].map(([k, all]) => [k, all.length]));
const times = (n, attempt) => Promise.all(Array.from({ length: n }, (_, i) => attempt(i)));
const guess = (client, name) => outcome(client, SIGN_IN, { name, password: "a wrong guess" });

it("checks ten of an address's simultaneous guesses, however it spells the name, and still lets the owner in", async () => {
  await site.member({ name: "target", password: PASSWORD });
  const stranger = site.guest();
  const guesses = await times(12, (i) => guess(stranger, i % 2 ? "TARGET" : "tar\u200Bget"));
  expect(count(guesses)).toEqual({ UNAUTHENTICATED: 10, RATE_LIMITED: 2 });
  const right = { name: "target", password: PASSWORD };
  expect(await stranger.failure(SIGN_IN, right)).toMatchObject({ retryAfterSeconds: expect.any(Number) });
  expect(await outcome(site.guest(), SIGN_IN, right)).toBe("OK");
});

it("gives each address two guesses once many are guessing, and still lets the owner in", async () => {
  const { name } = await site.member({ password: PASSWORD });
  await times(30, () => guess(site.guest(), name));
  const stranger = site.guest();
  const guesses = [await guess(stranger, name), await guess(stranger, name), await guess(stranger, name)];
  expect(guesses).toEqual(["UNAUTHENTICATED", "UNAUTHENTICATED", "RATE_LIMITED"]);

  // A right password uses up nothing.
  const owner = site.guest();
  for (let i = 0; i < 3; i++) expect(await outcome(owner, SIGN_IN, { name, password: PASSWORD })).toBe("OK");
});

it("limits guesses made with a stolen session too", async () => {
  const thief = await site.member({ password: PASSWORD });
  const guesses = await times(11, () => outcome(thief, CHANGE_PASSWORD, { current: "a guess", next: PASSWORD }));
  expect(count(guesses)).toEqual({ BAD_USER_INPUT: 10, RATE_LIMITED: 1 });
});

it("refuses what does not fit the queue of passwords, and serves reads and known devices while it drains", async () => {
  const { addUser } = site.hotboard.domains.account;
  const signUp = `mutation { signUp(name: "patient", password: "${PASSWORD}") { deviceToken } }`;
  const { deviceToken } = (await site.guest().run(signUp)).signUp;
  let waiting = 110;
  const flood = times(waiting, (i) =>
    addUser({ name: `flood${i}`, password: PASSWORD })
      .then(
        () => "OK",
        ({ extensions }) => extensions.code,
      )
      .finally(() => waiting--),
  );
  await site.guest().run("{ boards { slug } }");
  await site
    .guest()
    .run(`mutation { signIn(name: "patient", password: "${PASSWORD}", deviceToken: "${deviceToken}") { token } }`);
  expect(waiting).toBeGreaterThan(0);
  expect(count(await flood)).toEqual({ OK: expect.toBeOneOf([101, 102]), RATE_LIMITED: expect.toBeOneOf([8, 9]) });
});
