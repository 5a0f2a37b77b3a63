import { openHotboard, runGateway, runWorkers, seedNewSite } from "@hotboard/cli";
import { expect, inject, it } from "vitest";
import { runSql } from "../support/database.ts";
import { startSite } from "../support/site.ts";
import { fill, FILLED, READ, readiness } from "./reading.ts";

const nameOf = (site) => new URL(site.env.DATABASE_URL).pathname.slice(1);
const alter = (site, change) => runSql(inject("postgresUrl"), `ALTER DATABASE ${nameOf(site)} ${change}`);
const endConnections = (site) =>
  runSql(inject("postgresUrl"), `SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = $1`, [
    nameOf(site),
  ]);

it("starts and serves reads on a database that its host has made read-only", async () => {
  await using site = await startSite();
  const author = await site.member({ name: "author" });
  const id = await fill(author, await site.member());
  await expect.poll(() => author.run(READ, { id })).toEqual(FILLED);
  // As after a restart of the server, which a start tries to record.
  await site.db.query(`UPDATE core.site SET server = (server::jsonb || '{"startedAt": "0"}')::text`);
  await runSql(
    site.env.DATABASE_URL,
    `CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
     CREATE TRIGGER no_room BEFORE UPDATE ON core.site EXECUTE FUNCTION no_room()`,
  );
  await alter(site, "SET default_transaction_read_only = on");
  await endConnections(site);

  await using hotboard = await openHotboard(site.hotboard.settings);
  await seedNewSite(hotboard);
  await runWorkers(hotboard);
  const returning = author.at(await runGateway(hotboard));
  await expect(returning.post()).rejects.toThrow("UNAVAILABLE");
  expect(await returning.run(READ, { id })).toEqual(FILLED);
  expect(await readiness(returning)).toBe(200);

  await alter(site, "RESET default_transaction_read_only");
  await expect.poll(() => returning.post()).toBeDefined();
});

it("makes do with its open connections while new ones are refused, and is not ready without them", async () => {
  await using site = await startSite({ workers: false });
  const author = await site.member();
  const id = await author.post();
  await alter(site, "ALLOW_CONNECTIONS false");

  // What a full disk does to a statement must not cost the connection.
  const diskFull = "DO $$ BEGIN RAISE disk_full; END $$";
  for (let i = 0; i < 20; i++) await expect(site.db.query(diskFull)).rejects.toMatchObject({ code: "53100" });
  const slowReads = Array.from({ length: 20 }, () => site.db.query("SELECT pg_sleep(0.005)"));
  expect(await Promise.all([...slowReads, site.db.orm.article.Board.all()])).toHaveLength(21);
  expect(await readiness(author)).toBe(200);

  // The connection that reads changes stays, and so cached answers go on.
  while (site.db.pool.totalCount > 0) (await site.db.pool.connect()).release(true);
  const uncached = "query ($id: ID!) { comment(id: $id) { body } }";
  expect(await author.failure(uncached, { id })).toMatchObject({ code: "UNAVAILABLE" });
  await expect.poll(() => readiness(author)).toBe(503);

  await alter(site, "ALLOW_CONNECTIONS true");
  await expect.poll(() => readiness(author)).toBe(200);
});
