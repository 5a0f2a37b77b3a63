import { expect, it } from "vitest";
import { Client } from "../support/client.ts";
import { runSql } from "../support/database.ts";
import { spawnHotboard } from "../support/process.ts";
import { createStores } from "../support/site.ts";
import { subscribe } from "../support/socket.ts";
import { CHANGE_PASSWORD, CLAIM, CREATE_CODE, holderOf, ME, outcome, SIGN_IN, SIGN_UP, signIn } from "./operations.ts";
import { startProvider } from "./provider.ts";

it("writes no password, token, claim code or hash to its most detailed log, even when requests fail", async () => {
  await using stores = await createStores();
  await using provider = await startProvider();
  await using server = spawnHotboard(["start"], { ...stores.env, ...provider.env, HOTBOARD_LOG_LEVEL: "debug" });
  const url = await server.ready();
  const site = { url, guest: () => new Client(url) };
  const sql = (text) => runSql(stores.env.DATABASE_URL, text);
  const guest = site.guest();
  const password = "hunter2-hunter2";

  const { signUp } = await guest.run(SIGN_UP, { name: "owner", password });
  await sql("UPDATE account.user SET role = 'ADMIN'");
  const admin = await signIn(site, "owner", password);
  const { createClaimCode: code } = await admin.run(CREATE_CODE, { id: admin.id });
  const jwt = await provider.signIn("someone");
  provider.down = true;
  expect(await outcome(new Client(url, { token: jwt }), ME)).toBe("UNAVAILABLE");

  await guest.send(SIGN_IN, { name: password, password });
  await guest.send(SIGN_IN, { name: "owner", password: [password] });
  await guest.send(`mutation { signIn(name: "owner", password: "${password}") { nothing } }`);
  await guest.send(`mutation { signIn(name: "owner", password: "${password}"`);
  await guest.fetch("/graphql", { method: "POST", headers: { "content-type": "application/json" }, body: password });
  await guest.fetch(`/graphql?${new URLSearchParams({ query: SIGN_IN, variables: JSON.stringify({ password }) })}`);
  for (const token of [admin.token, `${admin.token}x`]) {
    await using live = subscribe(new Client(url, { token }), "subscription { me { id } }");
    await expect.poll(() => live.data ?? live.closed).toBeDefined();
  }

  // PostgreSQL describes a row that it refuses, hash and all.
  await sql("ALTER TABLE account.user ADD CONSTRAINT broken CHECK (false) NOT VALID");
  const failures = [
    await outcome(guest, SIGN_UP, { name: "second", password }),
    await outcome(guest, CLAIM, { code, password }),
    await outcome(holderOf(site, signUp), CHANGE_PASSWORD, { current: password, next: password }),
  ];
  expect(new Set(failures)).toEqual(new Set(["INTERNAL_SERVER_ERROR"]));

  const { stdout, stderr } = await server.stop();
  expect(stderr).toContain("violates check constraint");
  const secrets = [password, signUp.token, admin.token, code, ...jwt.split(".").slice(1), "$argon2id$"];
  expect(secrets.filter((secret) => (stdout + stderr).includes(secret))).toEqual([]);
});
