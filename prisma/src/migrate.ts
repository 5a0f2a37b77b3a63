import { hash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import pg from "pg";
import { contract } from "./orm.ts";

const PACKAGE_DIR = join(import.meta.dirname, "..");
const MIGRATION_LOCK = 4_801_000_001;

/**
 * Brings a database up to date: Prisma's migrations for the tables, then `sql/` for the views and functions,
 * which a Prisma contract cannot hold. Safe to run from several processes at once. True if anything was applied.
 */
export async function migrate(url: string): Promise<boolean> {
  const definitions = await readDefinitions();
  const version = hash("sha256", contract.storage.storageHash + definitions);
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 5000 });
  client.on("error", () => {});
  await client.connect();
  try {
    await requireUtf8(client);
    await client.query("SELECT pg_advisory_lock($1)", [MIGRATION_LOCK]);
    const { rows } = await client.query("SELECT obj_description(to_regnamespace('core'), 'pg_namespace') AS version");
    if (rows[0].version === version) return false;
    await applyMigrations(url);
    // Statements that are sent together share one transaction.
    await client.query(`${definitions}\nCOMMENT ON SCHEMA core IS '${version}';`);
    return true;
  } finally {
    await client.end();
  }
}

async function requireUtf8(client: pg.Client): Promise<void> {
  const { rows } = await client.query("SHOW server_encoding");
  const encoding = rows[0].server_encoding;
  if (encoding !== "UTF8") throw new Error(`the database's encoding is ${encoding}; create one with ENCODING 'UTF8'`);
}

async function readDefinitions(): Promise<string> {
  const folder = join(PACKAGE_DIR, "sql");
  const names = (await readdir(folder)).toSorted();
  return (await Promise.all(names.map((name) => readFile(join(folder, name), "utf8")))).join("\n");
}

async function applyMigrations(url: string): Promise<void> {
  // Slow to load, and most starts have nothing to apply.
  const { createPostgresControlClient } = await import("@prisma/orm-postgres/control");
  const control = createPostgresControlClient({ connection: url });
  try {
    const result = await control.migrate({
      contract,
      migrationsDir: join(PACKAGE_DIR, "migrations"),
      invocation: { cwd: PACKAGE_DIR, configPath: undefined, dbGiven: true },
    });
    if (!result.ok) throw new Error(`migration failed: ${result.failure.message}`, { cause: result.failure });
  } finally {
    await control.close();
  }
}
