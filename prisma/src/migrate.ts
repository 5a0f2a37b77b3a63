import { hash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Log } from "@hotboard/core";
import pg from "pg";
import { explainConnectFailure } from "./connect-failure.ts";
import { contract } from "./orm.ts";

const MIGRATION_LOCK = 4_801_000_001;
const TRY_LOCK_EVERY_MS = 200;

/** For the wait on another process's migration. */
interface Waiting {
  log?: Log;
  interrupt?: AbortSignal | undefined;
}

/**
 * Brings a database up to date: Prisma's migrations for the tables, then `sql/` for the views and functions,
 * which a Prisma contract cannot hold. Safe to run from several processes at once. True if anything was applied.
 * All of it is one transaction, so nothing stays behind in a pooler's session, whenever this process ends.
 */
export async function migrate(url: string, waiting: Waiting = {}): Promise<boolean> {
  const definitions = await readDefinitions();
  const version = hash("sha256", contract.storage.storageHash + definitions);
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 5000 });
  client.on("error", () => {});
  await client.connect().catch((error: Error) => Promise.reject(explainConnectFailure(error)));
  try {
    await requireUtf8(client);
    if ((await readVersion(client)) === version) return false;
    await beginWithLock(client, waiting);
    const outdated = (await readVersion(client)) !== version;
    if (outdated) {
      // Slow to load, and most starts have nothing to apply.
      const { migrateTables } = await import("./migrate-tables.ts");
      await migrateTables(client);
      await client.query(`${definitions}\nCOMMENT ON SCHEMA core IS '${version}';`);
    }
    await client.query("COMMIT");
    return outdated;
  } finally {
    await client.end();
  }
}

/** It waits outside a transaction, where it takes none of a pooler's sessions from the site. */
async function beginWithLock(client: pg.Client, { log, interrupt }: Waiting): Promise<void> {
  for (let said = false; ; await sleep(TRY_LOCK_EVERY_MS)) {
    await client.query(
      `BEGIN ISOLATION LEVEL READ COMMITTED;
       SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL DateStyle = 'ISO'`,
    );
    const { rows } = await client.query(
      `SELECT pg_try_advisory_xact_lock($1) AS taken, (
         SELECT min(pid) FROM pg_locks JOIN pg_database d ON d.oid = database AND datname = current_database()
         WHERE locktype = 'advisory' AND granted AND (classid::bigint << 32 | objid::bigint) = $1
       ) AS holder`,
      [MIGRATION_LOCK],
    );
    const [{ taken, holder }] = rows;
    if (taken) return;
    await client.query("ROLLBACK");
    interrupt?.throwIfAborted();
    if (said || !holder) continue;
    log?.warn(`Waiting for another process to migrate the database. PostgreSQL's backend ${holder} holds the lock.`);
    said = true;
  }
}

async function readVersion(client: pg.Client): Promise<string | null> {
  const { rows } = await client.query(
    "SELECT obj_description(oid, 'pg_namespace') AS version FROM pg_namespace WHERE nspname = 'core'",
  );
  return rows[0]?.version ?? null;
}

async function requireUtf8(client: pg.Client): Promise<void> {
  const { rows } = await client.query("SHOW server_encoding");
  const encoding = rows[0].server_encoding;
  if (encoding !== "UTF8") throw new Error(`the database's encoding is ${encoding}; create one with ENCODING 'UTF8'`);
}

async function readDefinitions(): Promise<string> {
  const folder = join(import.meta.dirname, "../sql");
  const names = (await readdir(folder)).toSorted();
  return (await Promise.all(names.map((name) => readFile(join(folder, name), "utf8")))).join("\n");
}
