import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Log, Settings } from "@hotboard/core";
import { Database, hasSite } from "@hotboard/prisma";
import { explain, serverOf } from "./failure.ts";
import { clusterFolder } from "./servers/postgres.ts";

type Location = Pick<Settings, "dataDir" | "databaseUrl">;

/** Where the settings say that the site is, without a password. */
export function describeSite({ dataDir, databaseUrl }: Location): string {
  if (!databaseUrl) return resolve(dataDir);
  const name = URL.parse(databaseUrl)?.pathname.slice(1);
  return `${name ? `the database ${name}` : "the default database"} at ${serverOf(databaseUrl)}`;
}

/** Looks without making a folder, a server or a table. */
export async function siteExists({ dataDir, databaseUrl }: Location, log: Log): Promise<boolean> {
  if (!databaseUrl) return existsSync(clusterFolder(dataDir));
  await using db = new Database({ url: databaseUrl, poolSize: 1, log });
  return await hasSite(db).catch(explain("Cannot use PostgreSQL at", databaseUrl));
}
