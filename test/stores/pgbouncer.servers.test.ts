import { chmod, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createLog } from "@hotboard/cli";
import { Database } from "@hotboard/prisma";
import pg from "pg";
import { expect, inject, it } from "vitest";
import { makeCertificate, scratchFolder } from "../scale/servers.ts";
import { signUp } from "../scale/steady-load.ts";
import { Client } from "../support/client.ts";
import { createDatabase, runSql } from "../support/database.ts";
import { runHotboard, spawnHotboard } from "../support/process.ts";
import { createStores } from "../support/site.ts";
import { startPgBouncer } from "./pgbouncer.ts";
import { fill, FILLED, READ } from "./reading.ts";

const SESSIONS = 4;
const MIGRATION_LOCK = 4_801_000_001;
const SESSION_STATE = `SELECT
  (SELECT json_object_agg(name, setting ORDER BY name) FROM pg_settings WHERE source <> 'default') AS settings,
  (SELECT count(*) FROM pg_prepared_statements) AS statements,
  (SELECT count(*) FROM pg_cursors) AS cursors,
  (SELECT count(*) FROM pg_class WHERE relnamespace = pg_my_temp_schema()) AS "temporary",
  (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()) AS locks`;

/** An empty database behind PgBouncer. */
async function startPooled(sessions = SESSIONS, settings = []) {
  const stores = await createStores();
  const direct = stores.stack.use(await createDatabase(inject("postgresUrl"), "template0")).url;
  await runSql(direct, `ALTER DATABASE ${new URL(direct).pathname.slice(1)} SET DateStyle = 'SQL, DMY'`);
  const { url } = stores.stack.use(await startPgBouncer(direct, [`default_pool_size = ${sessions}`, ...settings]));
  return { ...stores, direct, url, env: { ...stores.env, DATABASE_URL: url } };
}

/** What other clients find in each of the pooler's sessions. Open transactions take them all at once. */
async function sessionStates(url) {
  const clients = Array.from({ length: SESSIONS }, () => new pg.Client(url));
  for (const client of clients) await client.connect().then(() => client.query("BEGIN"));
  const states = await Promise.all(clients.map(async (client) => (await client.query(SESSION_STATE)).rows[0]));
  for (const client of clients) await client.query("COMMIT").then(() => client.end());
  return states;
}

async function succeed(args, env) {
  expect(await runHotboard(args, env)).toMatchObject({ code: 0, stderr: expect.not.stringContaining("hotboard:") });
}

it("migrates, serves, imports and exports, and leaves nothing in the sessions that others share", async () => {
  await using pooled = await startPooled();
  const { env, dir } = pooled;
  const untouched = await sessionStates(pooled.url);
  await Promise.all([1, 2, 3].map(() => succeed(["migrate"], env)));

  await using server = spawnHotboard(["start"], env);
  const url = await server.ready();
  const author = await signUp(url, "author");
  const id = await fill(author, await signUp(url, "reader"));
  await expect.poll(() => author.run(READ, { id })).toEqual(FILLED);
  await Promise.all(Array.from({ length: 60 }, async () => author.comment(await author.post())));

  const posts = join(dir, "posts.csv");
  await writeFile(posts, "id,title,body\n1,The lighthouse,Imported.\n");
  // A second import of the same file takes other steps, since it finds nothing new.
  for (const board of ["old", "old", "older"]) await succeed(["import", "csv", posts, "--board", board], env);
  const search = '{ search(query: "lighthouse") { nodes { article { body } } } }';
  const found = { search: { nodes: [{ article: { body: "Imported." } }, { article: { body: "Imported." } }] } };
  await expect.poll(() => author.run(search)).toEqual(found);
  const archive = join(dir, "site.hotboard");
  for (const args of [["rebuild"], ["check"], ["status"], ["export", archive]]) await succeed(args, env);
  expect(await server.stop()).toMatchObject({ code: 0, stderr: "" });
  expect(await sessionStates(pooled.url)).toEqual(untouched);

  await using other = await startPooled();
  const untouchedOther = await sessionStates(other.url);
  await succeed(["import", "hotboard", archive], other.env);
  await using restored = spawnHotboard(["start"], other.env);
  const guest = new Client(await restored.ready());
  await expect.poll(() => guest.run(search)).toEqual(found);
  await restored.stop();
  expect(await sessionStates(other.url)).toEqual(untouchedOther);
}, 600_000);

it("has its timeouts in every statement, and names statements only on a direct connection", async () => {
  await using pooled = await startPooled(1);
  await succeed(["migrate"], pooled.env);
  const settings = "SELECT current_setting('statement_timeout') AS timeout, current_setting('jit') AS jit";
  const named = "SELECT count(*) > 0 AS named FROM pg_prepared_statements";

  for (const url of [pooled.url, pooled.direct]) {
    await using db = new Database({ url, poolSize: 1, log: createLog({ logLevel: "silent" }) });
    expect(await db.transaction((tx) => tx.query(settings), { long: true })).toEqual([{ timeout: "0", jit: "off" }]);
    expect(await db.transaction((tx) => tx.query(settings), { snapshot: true })).toEqual([
      { timeout: "10s", jit: "off" },
    ]);
    await expect(db.query("SELECT 1 / $1::int", [0])).rejects.toThrow("division by zero");
    expect(await db.query(settings)).toEqual([{ timeout: "10s", jit: "off" }]);
    expect(await db.query("UPDATE core.site SET seeded = false")).toEqual([]);
    expect(await db.query("SHOW application_name")).toEqual([
      { application_name: url === pooled.direct ? "hotboard" : "" },
    ]);
    expect(await db.query(named)).toEqual([{ named: url === pooled.direct }]);
  }
  await using db = new Database({ url: pooled.url, poolSize: 1, log: createLog({ logLevel: "silent" }) });
  await expect(db.query("SELECT pg_sleep(60)")).rejects.toMatchObject({ code: "57014" });
});

it("says that it waits for another's migration, stops when told to, and leaves no lock when killed", async () => {
  await using pooled = await startPooled(1);
  const env = { ...pooled.env, HOTBOARD_LOG_LEVEL: "warn" };
  const other = pooled.stack.adopt(new pg.Client(pooled.direct), (client) => client.end());
  await other.connect();
  await other.query("SELECT pg_advisory_lock($1)", [MIGRATION_LOCK]);

  await using stopped = spawnHotboard(["start"], env);
  await using killed = spawnHotboard(["migrate"], env);
  for (const { output } of [stopped, killed]) {
    await expect
      .poll(() => output.stderr, { timeout: 90_000 })
      .toContain(`Waiting for another process to migrate the database. PostgreSQL's backend ${other.processID}`);
  }
  expect((await stopped.stop()).stderr).toContain("Interrupted.");

  // A schema that is being made holds the migration up halfway.
  await other.query("BEGIN; CREATE SCHEMA views; SELECT pg_advisory_unlock_all()");
  await expect
    .poll(() =>
      runSql(
        pooled.direct,
        "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'transactionid'",
      ),
    )
    .toHaveLength(1);
  await killed.stop("SIGKILL");
  await other.query("ROLLBACK");
  await succeed(["migrate"], { ...env, DATABASE_URL: pooled.direct });
});

it("says what to set for a provider's own certificate authority, and connects with it", async () => {
  await using folder = await scratchFolder();
  const { cert, key } = makeCertificate(folder.path);
  await Promise.all([chmod(folder.path, 0o755), chmod(key, 0o644)]);
  const tls = ["client_tls_sslmode = require", `client_tls_cert_file = ${cert}`, `client_tls_key_file = ${key}`];
  await using pooled = await startPooled(1, tls);
  const withUrl = (parameters) => ({ ...pooled.env, DATABASE_URL: `${pooled.url}?${parameters}` });

  const { code, stderr } = await runHotboard(["migrate"], withUrl("sslmode=require"));
  expect(code).toBe(1);
  expect(stderr).toMatch(/^hotboard: .*self-signed.*sslmode=verify-full&sslrootcert=FILE.*sslmode=no-verify/m);
  for (const parameters of [
    `sslmode=verify-full&sslrootcert=${cert}`,
    `sslmode=verify-ca&uselibpqcompat=true&sslrootcert=${cert}`,
    "sslmode=no-verify",
  ]) {
    await succeed(["migrate"], withUrl(parameters));
  }
});
