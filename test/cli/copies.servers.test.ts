import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { createLog, openServers } from "@hotboard/cli";
import { expect, it } from "vitest";
import { scratchFolder } from "../scale/servers.ts";
import { startPgBouncer } from "../stores/pgbouncer.ts";
import { runPostgresTool, runSql, urlOf } from "../support/database.ts";
import { spawnHotboard } from "../support/process.ts";
import { startProxy } from "../support/proxy.ts";
import { createStores, startSite } from "../support/site.ts";
import { flushedViews, idAt, open, restoreDump, view } from "./copies.ts";

const nameOf = (url) => new URL(url).pathname.slice(1);

/** Another PostgreSQL, which stops with the site: a new one, or a physical copy of the site's. */
async function addServer(site, { physical }) {
  const folder = site.stack.use(await scratchFolder());
  const copy = ["--pgdata", join(folder.path, "postgres"), "--checkpoint=fast", "--no-sync"];
  if (physical) await runPostgresTool("pg_basebackup", ["--dbname", site.env.DATABASE_URL, ...copy]);
  const settings = { dataDir: folder.path, databaseUrl: undefined, redisUrl: "unused" };
  const { databaseUrl } = site.stack.use(await openServers(settings, createLog({ logLevel: "error" })));
  if (!physical) await runSql(databaseUrl, `CREATE DATABASE ${nameOf(site.env.DATABASE_URL)}`);
  return urlOf(databaseUrl, nameOf(site.env.DATABASE_URL));
}

/** A site whose one process reaches PostgreSQL through a link that can be cut, or led elsewhere. */
async function linkedSite() {
  const stores = await createStores();
  const link = stores.stack.use(await startProxy(stores.env.DATABASE_URL));
  return { ...stores, link };
}

it("gives keys of its own to a dump on another server under the same name", async () => {
  await using site = await startSite({ workers: false });
  const url = await addServer(site, { physical: false });
  await restoreDump(site, url);
  expect(await idAt(site, { DATABASE_URL: url })).not.toBe(site.hotboard.site.id);
});

it("gives keys of its own to a physical copy whose original runs", async () => {
  await using site = await startSite({ workers: false });
  await view(site, await (await site.member()).post(), 4);
  await using staging = await open(site, { DATABASE_URL: await addServer(site, { physical: true }) });
  expect([await flushedViews(staging), await flushedViews(site.hotboard)]).toEqual([0, 4]);
  expect(await idAt(site)).toBe(site.hotboard.site.id);
});

it("gives a search index of its own to a physical copy with another Redis", async () => {
  await using site = await startSite({ workers: false });
  await using staging = await createStores();
  const DATABASE_URL = await addServer(site, { physical: true });
  expect(await idAt(staging, { DATABASE_URL })).not.toBe(site.hotboard.site.id);
});

it("keeps its keys through a failover under a running process", async () => {
  await using site = await linkedSite();
  await using running = await open(site, { DATABASE_URL: site.link.url });
  const standby = await addServer(site, { physical: true });
  site.link.cut();
  site.link.retarget(standby);
  site.link.resume();
  expect(await idAt(site, { DATABASE_URL: standby })).toBe(running.site.id);
  // The old primary comes back as a server of its own.
  expect(await idAt(site)).not.toBe(running.site.id);
  expect(running.siteIdLost.aborted).toBe(false);
});

it("keeps its keys through a failover while stopped, and never gives them back to the old primary", async () => {
  await using site = await createStores();
  const id = await idAt(site);
  expect(await idAt(site, { DATABASE_URL: await addServer(site, { physical: true }) })).toBe(id);
  expect(await idAt(site)).not.toBe(id);
});

it("stops a copy that took over while the original was only cut off", async () => {
  await using site = await linkedSite();
  await using original = await open(site, { DATABASE_URL: site.link.url });
  const DATABASE_URL = await addServer(site, { physical: true });
  site.link.cut();
  await using staging = spawnHotboard(["start"], { ...site.env, DATABASE_URL });
  await staging.ready();
  site.link.resume();
  expect(await staging.ended).toMatchObject({ code: 1, stderr: expect.stringContaining("Another copy") });
  expect(await idAt(site, { DATABASE_URL })).not.toBe(original.site.id);
  expect(original.siteIdLost.aborted).toBe(false);
});

it("gives a search index of its own to a copy of a data folder", async () => {
  await using folder = await scratchFolder();
  // Nothing here searches or indexes, so the address is never used.
  const siteIn = (name) => ({
    env: {
      HOTBOARD_DATA_DIR: join(folder.path, name),
      OPENSEARCH_URL: "http://search.invalid",
      HOTBOARD_LOG_LEVEL: "error",
    },
  });
  const id = await idAt(siteIn("original"));
  execFileSync("cp", ["-a", join(folder.path, "original"), join(folder.path, "copy")]);
  expect(await idAt(siteIn("copy"))).not.toBe(id);
  expect(await idAt(siteIn("original"))).toBe(id);
});

it("keeps its keys through restarts of a PostgreSQL that takes no writes", async () => {
  await using folder = await scratchFolder();
  const site = { env: { HOTBOARD_DATA_DIR: folder.path, HOTBOARD_LOG_LEVEL: "silent" } };
  const first = await open(site);
  await first.db.query("ALTER DATABASE postgres SET default_transaction_read_only = on");
  await first[Symbol.asyncDispose]();
  expect([await idAt(site), await idAt(site)]).toEqual([first.site.id, first.site.id]);
});

it("keeps its keys through PgBouncer", async () => {
  await using site = await startSite({ workers: false });
  await using pooler = await startPgBouncer(site.env.DATABASE_URL, []);
  expect(await idAt(site, { DATABASE_URL: pooler.url })).toBe(site.hotboard.site.id);
});
