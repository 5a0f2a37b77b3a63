import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createLog, openServers } from "@hotboard/cli";
import { migrate } from "@hotboard/prisma";
import { runSql, TEMPLATE, urlOf } from "./database.ts";

/** One PostgreSQL for the run, with a migrated template that each test site copies. */
export default async function setup(project) {
  const dataDir = await mkdtemp(join(tmpdir(), "hotboard-test-"));
  const servers = await openServers(
    { dataDir, databaseUrl: undefined, redisUrl: undefined },
    createLog({ logLevel: "error" }),
  );
  // Tests of durability start a server of their own.
  await runSql(servers.databaseUrl, "ALTER SYSTEM SET fsync = off");
  await runSql(servers.databaseUrl, "SELECT pg_reload_conf()");
  await runSql(servers.databaseUrl, `CREATE DATABASE ${TEMPLATE}`);
  await migrate(urlOf(servers.databaseUrl, TEMPLATE));
  project.provide("postgresUrl", servers.databaseUrl);
  return async () => {
    await servers[Symbol.asyncDispose]();
    await rm(dataDir, { recursive: true, force: true });
  };
}
