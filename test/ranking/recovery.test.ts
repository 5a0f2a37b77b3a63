import { runWorkers } from "@hotboard/cli";
import { drain, readBacklog } from "@hotboard/workers";
import { expect, it } from "vitest";
import { domainOf, hot, HOUR, importArticles, redisBack, snapshotRedis, work } from "../support/counters.ts";
import { startSite } from "../support/site.ts";
import { subscribe } from "../support/socket.ts";

async function startRankedSite(options = { workers: false }) {
  const site = await startSite(options);
  const [first, second] = await importArticles(site, "general", [{ views: 20 }, { views: 10 }]);
  await work(site);
  const overtaken = [
    [second.id, 40],
    [first.id, 20],
  ];
  const held = () => site.hotboard.redis.client.zrange("{ranking}:ALL_TIME:all:0", 0, -1, "REV");
  return { ...site, first: first.id, second: second.id, reader: await site.member(), overtaken, held };
}

it("pushes a like to a subscriber of the ranking, and refills an emptied Redis unaided", async () => {
  await using site = await startRankedSite({ workers: true });
  await using live = subscribe(
    site.guest(),
    "subscription { hotArticles(first: 1) { points article { id likeCount } } }",
  );
  await expect
    .poll(() => live.data)
    .toEqual({ hotArticles: [{ points: 20, article: { id: site.first, likeCount: 0 } }] });
  await site.reader.like(site.second);
  await expect
    .poll(() => live.data)
    .toEqual({ hotArticles: [{ points: 40, article: { id: site.second, likeCount: 1 } }] });

  await site.hotboard.redis.client.flushall();
  expect(await hot(site.guest())).toEqual(site.overtaken);
  await expect.poll(site.held).toEqual([site.second, site.first]);
});

it("never serves the sets of an older snapshot, and replaces them", async () => {
  await using site = await startRankedSite();
  const rollBack = await snapshotRedis(site);
  const [newcomer] = await importArticles(site, "general", [{ views: 99 }]);
  await work(site);
  await rollBack();
  expect(await site.held()).toEqual([site.first, site.second]);
  expect(await hot(site.guest(), { first: 1 })).toEqual([[newcomer.id, 99]]);
  await domainOf(site, "ranking").refillRedis();
  expect(await site.held()).toEqual([newcomer.id, site.first, site.second]);
});

it("scores and serves while Redis is down", async () => {
  await using site = await startRankedSite();
  await site.redisDaemon.stop();
  await site.reader.like(site.second);
  await drain(site.db, domainOf(site, "ranking").consumers[0]);
  expect(await hot(site.guest())).toEqual(site.overtaken);
  await site.redisDaemon.ensure();
  await redisBack(site);
  await work(site);
  expect(await site.held()).toEqual([site.second, site.first]);
});

it("resumes after a batch fails between Redis and its commit, with its lag visible meanwhile", async () => {
  await using site = await startRankedSite();
  await site.reader.like(site.second);
  const [consumer] = domainOf(site, "ranking").consumers;
  async function handle(events, tx) {
    await consumer.handle(events, tx);
    await tx.query("SELECT pg_terminate_backend(pg_backend_pid())");
  }
  await expect(drain(site.db, { ...consumer, handle })).rejects.toThrow(/terminat|queryable|roll/i);
  expect(await site.held()).toEqual([site.second, site.first]);
  expect(await readBacklog(site.db)).toContainEqual(expect.objectContaining({ consumer: "ranking", waiting: 1 }));

  // PostgreSQL's score is now right by chance, so nothing would overwrite the one that Redis took.
  await site.reader.like(site.second, false);
  await runWorkers(site.hotboard);
  await expect.poll(site.held).toEqual([site.first, site.second]);
  await site.drained();
  expect(await site.differences()).toEqual([]);
});

it("rescores unaided when the weights, the half-life or the time zone change", async () => {
  await using site = await startSite({ workers: false });
  const [liked, viewed, late] = await importArticles(site, "general", [
    { at: Date.now() - 48 * HOUR, likes: 10 },
    { views: 50 },
    { at: new Date("2024-05-01T20:00:00Z") },
  ]);
  await work(site);
  const ids = async (client, variables) => (await hot(client, { first: 2, ...variables })).map(([id]) => id);
  expect(await ids(site.guest(), { period: "TRENDING" })).toEqual([viewed.id, liked.id]);
  expect(await ids(site.guest(), { period: "DAY", date: "2024-05-02" })).toEqual([late.id]);

  const changed = await site.addGateway({
    HOTBOARD_HOT_WEIGHTS: "100,0,2",
    HOTBOARD_HOT_HALF_LIFE: "7d",
    HOTBOARD_TIME_ZONE: "America/New_York",
  });
  expect(await domainOf(changed, "ranking").check()).toHaveLength(3);
  await runWorkers(changed.hotboard);
  const guest = site.guest().at(changed);
  await expect
    .poll(() => hot(guest, { period: "TRENDING", first: 2 }))
    .toEqual([
      [liked.id, 1000],
      [viewed.id, 100],
    ]);
  expect(await ids(guest, { period: "DAY", date: "2024-05-01" })).toEqual([late.id]);
  expect(await domainOf(changed, "ranking").check()).toEqual([]);
});

it("reports damaged scores and sets, and rebuilds them in steps while the ranking is served", async () => {
  await using site = await startSite({ workers: false });
  const articles = await importArticles(
    site,
    "general",
    Array.from({ length: 4500 }, (_, i) => ({ views: 4500 - i })),
  );
  await work(site);
  const ranking = domainOf(site, "ranking");
  const top = articles.slice(0, 100).map(({ id, views }) => [id, views]);
  const [wrong, missing] = [articles[500].id, articles[4000].id];
  await site.db.query("UPDATE ranking.score SET points = 0 WHERE article_id = $1", [wrong]);
  await site.db.query("UPDATE ranking.score SET article_id = 404, trend = 0 WHERE article_id = $1", [missing]);
  await site.hotboard.redis.client.zrem("{ranking}:TRENDING:all:0", articles[0].id);
  const differences = (await ranking.check()).map((line) => line.split(": ")[0]);
  expect(differences.toSorted()).toEqual([
    `article ${wrong}`,
    `article ${missing}`,
    "article 404",
    "ranking TRENDING:all:0",
  ]);

  const steps = [];
  await ranking.rebuild((done) => steps.push(Promise.all([done, hot(site.guest(), { first: 100 - steps.length })])));
  const served = await Promise.all(steps);
  expect(served.map(([done]) => done).slice(0, 3)).toEqual([2000, 4000, 4500]);
  for (const [i, [, list]] of served.entries()) expect(list).toEqual(top.slice(0, 100 - i));
  expect(await ranking.check()).toEqual([]);
});
