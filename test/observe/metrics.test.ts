import { readFileSync } from "node:fs";
import { openHotboard, runWorkers } from "@hotboard/cli";
import { readSettings } from "@hotboard/core";
import { expect, it, onTestFinished } from "vitest";
import { freePorts } from "../scale/servers.ts";
import { startProxy } from "../support/proxy.ts";
import { createStores, startSite } from "../support/site.ts";
import { subscribe } from "../support/socket.ts";
import { scrape } from "./watching.ts";

async function startMeasured() {
  const [port] = await freePorts(1);
  const site = await startSite({ workers: false, env: { HOTBOARD_METRICS_PORT: String(port) } });
  onTestFinished(() => site[Symbol.asyncDispose]());
  const url = `http://127.0.0.1:${port}/metrics`;
  return { site, url, metrics: () => scrape(url) };
}

it("counts requests and errors by the schema's root fields, whatever a client calls them", async () => {
  const { site, url, metrics } = await startMeasured();
  const guest = site.guest();
  for (const n of [1, 2, 3]) await guest.run(`query Mine${n} { mine${n}: boards { slug } mine: boards { name } }`);
  await guest.failure('{ boards { slug } mine: article(id: "mine") { id } }');
  await guest.failure("{ mine }");
  await guest.fetch("/images/mine");

  const counted = await metrics();
  expect(counted).toMatchObject({
    'hotboard_request_seconds_count{kind="query"}': 4,
    'hotboard_request_seconds_count{kind="other"}': 2,
    'hotboard_field_seconds_count{field="boards"}': 4,
    'hotboard_field_seconds_count{field="article"}': 1,
    'hotboard_subgraph_errors_total{subgraph="article",place="local",code="BAD_USER_INPUT"}': 1,
  });
  expect(Object.entries(counted).filter(([name]) => name.startsWith("hotboard_field_errors"))).toEqual([
    ['hotboard_field_errors_total{field="article",code="BAD_USER_INPUT"}', 1],
  ]);
  const text = await (await fetch(url)).text();
  expect(text).not.toMatch(/"mine/i);
  expect(await (await guest.fetch("/metrics")).text()).not.toContain("hotboard_");

  const page = readFileSync(new URL("../../docs/monitoring.md", import.meta.url), "utf8");
  const names = [...text.matchAll(/^# TYPE hotboard_(\w+)/gm)].map(([, name]) => name);
  expect(names.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});

it("follows events into the outbox and out of it, and counts subscribers and lock waits", async () => {
  const { site, metrics } = await startMeasured();
  const author = await site.member();
  const [id] = await Promise.all([author.post(), author.post(), author.post()]);
  const outbox = (depth, out) => ({
    'hotboard_outbox_in_total{consumer="ranking"}': 3,
    'hotboard_outbox_depth{consumer="ranking"}': depth,
    'hotboard_outbox_out_total{consumer="ranking"}': out,
  });
  await expect.poll(metrics).toMatchObject(outbox(3, 0));
  await runWorkers(site.hotboard);
  await expect.poll(metrics).toMatchObject(outbox(0, 3));

  const live = (sockets, feeds) => ({
    'hotboard_live{kind="sockets"}': sockets,
    'hotboard_live{kind="subscribers"}': sockets,
    'hotboard_live{kind="feeds"}': feeds,
  });
  {
    const query = `subscription { article(id: "${id}") { likeCount } }`;
    await using _first = subscribe(site.guest(), query);
    await using _second = subscribe(site.guest(), query);
    await expect.poll(metrics).toMatchObject(live(2, 1));
  }
  await expect.poll(metrics).toMatchObject(live(0, 0));

  const lock = (db) => db.query("SELECT pg_advisory_xact_lock(1)");
  await site.db.transaction(async (tx) => {
    await lock(tx);
    void lock(site.db);
    await expect.poll(metrics).toMatchObject({ 'hotboard_lock_waiting{store="postgres"}': 1 });
  });
});

it("answers a scrape of workers alone, and says which store is down", async () => {
  await using stores = await createStores();
  const link = stores.stack.use(await startProxy(stores.env.DATABASE_URL));
  const [port] = await freePorts(1);
  const env = { DATABASE_URL: link.url, HOTBOARD_METRICS_PORT: String(port), HOTBOARD_LOG_LEVEL: "silent" };
  const open = async () => stores.stack.use(await openHotboard(readSettings({ ...stores.env, ...env })));
  const metrics = () => scrape(`http://127.0.0.1:${port}/metrics`);
  await runWorkers(await open());
  await expect(runWorkers(await open())).rejects.toThrow(/^HOTBOARD_METRICS_PORT: .*EADDRINUSE/);

  const up = (postgres) => ({ 'hotboard_store_up{store="postgres"}': postgres, 'hotboard_store_up{store="redis"}': 1 });
  await expect.poll(metrics).toMatchObject(up(1));
  link.cut();
  await expect.poll(metrics).toMatchObject(up(0));
  expect(Object.keys(await metrics()).filter((name) => name.includes("outbox_depth"))).toEqual([]);
});
