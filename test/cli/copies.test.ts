import { expect, inject, it } from "vitest";
import { createDatabase, runSql } from "../support/database.ts";
import { startProxy } from "../support/proxy.ts";
import { startSite } from "../support/site.ts";
import { flushedViews, idAt, open, restoreDump, view } from "./copies.ts";

const emptyDatabase = () => createDatabase(inject("postgresUrl"), "template0");

/** Leaves the stores as version 0.1.0 had them. */
async function asReleased(site, url) {
  await runSql(url, "UPDATE core.site SET database = NULL, server = NULL, generation = 0");
  await site.hotboard.redis.client.del("{site}:holder", "{site}:leases");
}

it("gives a restored dump keys of its own, and the same ones each time that it is refreshed", async () => {
  await using site = await startSite({ workers: false });
  await using copy = await emptyDatabase();
  await view(site, await (await site.member()).post(), 4);
  await restoreDump(site, copy.url);

  const env = { DATABASE_URL: copy.url };
  const [first, second] = await Promise.all([idAt(site, env), idAt(site, env)]);
  expect(second).toBe(first);
  await restoreDump(site, copy.url, "--clean");
  await using staging = await open(site, env);
  expect(staging.site.id).toBe(first);
  expect([await flushedViews(staging), await flushedViews(site.hotboard)]).toEqual([0, 4]);
});

it("keeps its keys through a restore in place, and at another address", async () => {
  await using site = await startSite({ workers: false });
  await view(site, await (await site.member()).post(), 4);
  await restoreDump(site, site.env.DATABASE_URL, "--clean");
  await using link = await startProxy(site.env.DATABASE_URL);
  await using moved = await open(site, { DATABASE_URL: link.url });
  expect(await flushedViews(moved)).toBe(4);
});

it("keeps the unflushed views of a site that version 0.1.0 runs, and keeps them from a dump of it", async () => {
  await using site = await startSite({ workers: false });
  await using copy = await emptyDatabase();
  using _listening = site.hotboard.wakeups.listen(() => {});
  await view(site, await (await site.member()).post(), 4);
  await restoreDump(site, copy.url);

  await asReleased(site, copy.url);
  await using staging = await open(site, { DATABASE_URL: copy.url });
  await asReleased(site, site.env.DATABASE_URL);
  await using upgraded = await open(site);
  expect([await flushedViews(staging), await flushedViews(upgraded)]).toEqual([0, 4]);
});
