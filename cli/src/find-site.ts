import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Log, Settings } from "@hotboard/core";
import { Database, hasSite } from "@hotboard/prisma";
import { explain, serverOf } from "./failure.ts";
import { clusterFolder } from "./servers/postgres.ts";

type Location = Pick<Settings, "dataDir" | "databaseUrl">;

/** The line that says which site a command opens. Unless it may `create` one, it is refused where there is none. */
export async function findSite(location: Location, log: Log, { create }: { create: boolean }): Promise<string> {
  const where = describeSite(location);
  if (await siteExists(location, log)) return `Opened the site in ${where}.`;
  if (create) return `Made a new site in ${where}.`;
  const remedy = location.databaseUrl ? "Check DATABASE_URL" : "Set HOTBOARD_DATA_DIR or DATABASE_URL to yours";
  throw new Error(`There is no site in ${where}. ${remedy}, or make one with \`hotboard start\`.`);
}

/** Where the settings say that the site is, without a password. */
function describeSite({ dataDir, databaseUrl }: Location): string {
  if (!databaseUrl) return resolve(dataDir);
  const name = URL.parse(databaseUrl)?.pathname.slice(1);
  return `${name ? `the database ${name}` : "the default database"} at ${serverOf(databaseUrl)}`;
}

/** Looks without making a folder, a server or a table. */
async function siteExists({ dataDir, databaseUrl }: Location, log: Log): Promise<boolean> {
  if (!databaseUrl) return existsSync(clusterFolder(dataDir));
  await using db = new Database({ url: databaseUrl, poolSize: 1, log });
  return await hasSite(db).catch(explain("Cannot use PostgreSQL at", databaseUrl));
}
