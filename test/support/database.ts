import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { dirname, join } from "node:path";
import { findPostgresPrograms } from "@hotboard/cli";
import pg from "pg";

export const TEMPLATE = "hotboard_template";

export function urlOf(serverUrl, database) {
  const url = new URL(serverUrl);
  url.pathname = `/${database}`;
  return url.href;
}

export async function runSql(url, text, values?) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** A transaction on a connection of its own, as someone would hold one in psql. Disposing rolls it back. */
export async function openTransaction(url) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query("BEGIN");
  return Object.assign(client, { [Symbol.asyncDispose]: () => client.end() });
}

export async function createDatabase(serverUrl, template = TEMPLATE) {
  const name = `site_${randomBytes(6).toString("hex")}`;
  await runSql(serverUrl, `CREATE DATABASE ${name} TEMPLATE ${template}`);
  return {
    url: urlOf(serverUrl, name),
    async [Symbol.asyncDispose]() {
      await runSql(serverUrl, `DROP DATABASE ${name} WITH (FORCE)`);
    },
  };
}

/** Runs one of the programs that come with PostgreSQL's server, such as `pg_dump`. */
export async function runPostgresTool(name, args) {
  const [postgres] = await findPostgresPrograms();
  execFileSync(join(dirname(postgres), name), args);
}
