import { appendEvent } from "@hotboard/prisma";
import { expect, it } from "vitest";
import { countersOf, domainOf, redisBack, runSchedule, snapshotRedis, work } from "../support/counters.ts";
import { useSite } from "../support/site.ts";

const site = useSite({ workers: false });

const flush = (where = site) => runSchedule(where, "flush-views");
const view = (id, count) => Promise.all(Array.from({ length: count }, () => site.guest().view(id)));
const newArticle = async () => (await site.member()).post();

/** What a reader's load gives now, past every cache. */
async function loaded(id) {
  return (await domainOf(site, "view").graph.context({}).stores.views.counts([id])).get(id) ?? 0;
}

async function stored(id) {
  const [row] = await site.db.query("SELECT count::int FROM views.article_count WHERE article_id = $1", [id]);
  return row?.count ?? 0;
}

/** As if two days had gone by since these views were counted. */
async function ageBatches() {
  const { client, prefix } = site.hotboard.redis;
  for (const key of (await client.keys("*{views-?}")).map((full) => full.slice(prefix.length))) {
    for (const [id, state] of Object.entries(await client.hgetall(key))) {
      const older = id.replace(/:(\d+):/, (_, ms) => `:${ms - 48 * 3_600_000}:`);
      await client.multi().hdel(key, id).hset(key, older, state).rename(`${key}:${id}`, `${key}:${older}`).exec();
    }
  }
}

it("never shows more views than were sent, or fewer than were counted, while two workers flush", async () => {
  const id = await newArticle();
  const other = await site.addGateway();
  let [sent, counted, finished] = [0, 0, false];
  async function keep(act) {
    do await act();
    while (!finished);
  }
  const background = Promise.all([
    keep(flush),
    keep(() => flush(other)),
    keep(async () => {
      const atLeast = counted;
      const count = await loaded(id);
      expect(count).toBeGreaterThanOrEqual(atLeast);
      expect(count).toBeLessThanOrEqual(sent);
    }),
  ]);
  while (sent < 200) {
    sent += 5;
    await view(id, 5);
    counted += 5;
  }
  finished = true;
  await background;
  await flush();
  expect(await stored(id)).toBe(200);
});

it("loses nothing to flushes that fail", async () => {
  const id = await newArticle();
  await site.db.query("ALTER TABLE views.article_hour ADD CONSTRAINT broken CHECK (false) NOT VALID");
  for (let i = 0; i < 3; i++) {
    await view(id, 2);
    await expect(flush()).rejects.toThrow("broken");
  }
  expect([await stored(id), await loaded(id)]).toEqual([0, 6]);
  await site.db.query("ALTER TABLE views.article_hour DROP CONSTRAINT broken");
  await flush();
  await flush();
  expect([await stored(id), await loaded(id)]).toEqual([6, 6]);
});

it("writes views back while a long deletion holds their article, and keeps no count once it is gone", async () => {
  const id = await newArticle();
  await view(id, 2);
  await site.db.transaction(async (tx) => {
    await tx.query("DELETE FROM article.article WHERE id = $1", [id]);
    appendEvent(tx, { type: "article.deleted", articleId: id });
    await flush();
    expect(await stored(id)).toBe(2);
  });
  await work(site);
  expect(await stored(id)).toBe(0);
});

it("applies a batch once when Redis brings it back, and counts the views that follow", async () => {
  const id = await newArticle();
  await view(id, 3);
  const rollBack = await snapshotRedis(site);
  await view(id, 2);
  await flush();
  await rollBack();
  expect(await site.hotboard.redis.client.keys("*{views-?}")).toHaveLength(1);
  expect(await loaded(id)).toBe(5);
  await view(id, 4);
  expect(await loaded(id)).toBe(9);
  await flush();
  expect([await stored(id), await loaded(id)]).toEqual([9, 9]);
  expect(await site.hotboard.redis.client.keys("*{views-?}")).toEqual([]);
});

it("counts views that waited for days, and not again after the ledger has forgotten them", async () => {
  const id = await newArticle();
  await view(id, 3);
  await ageBatches();
  const rollBack = await snapshotRedis(site);
  await runSchedule(site, "prune-view-ledger");
  await flush();
  expect(await stored(id)).toBe(3);

  const ledger = async () => (await site.db.query("SELECT FROM views.applied_batch")).length;
  const before = await ledger();
  await site.db.query("UPDATE views.applied_batch SET applied_at = views.opening_of(id)");
  await runSchedule(site, "prune-view-ledger");
  expect(await ledger()).toBe(before - 1);
  await rollBack();
  await view(id, 1);
  expect(await loaded(id)).toBe(4);
  await flush();
  expect(await stored(id)).toBe(4);
});

it("loses only unflushed views when Redis is emptied", async () => {
  const id = await newArticle();
  await view(id, 3);
  await flush();
  await view(id, 2);
  await site.hotboard.redis.client.flushall();
  await view(id, 1);
  await flush();
  expect(await loaded(id)).toBe(4);
});

it("writes views back while Redis is full", async () => {
  const id = await newArticle();
  await view(id, 2);
  const { client } = site.hotboard.redis;
  await client.config("SET", "maxmemory", "1");
  try {
    await expect(site.guest().view(id)).rejects.toThrow("UNAVAILABLE");
    expect(await loaded(id)).toBe(2);
    await flush();
  } finally {
    await client.config("SET", "maxmemory", "0");
  }
  expect(await stored(id)).toBe(2);
});

it("refuses views while Redis is down, and still shows the stored count", async () => {
  const id = await newArticle();
  await view(id, 2);
  await flush();
  await site.redisDaemon.stop();
  await expect(site.guest().view(id)).rejects.toThrow("UNAVAILABLE");
  expect(await countersOf(site.guest(), id)).toMatchObject({ viewCount: 2 });
  await site.redisDaemon.ensure();
  await redisBack(site);
  expect(await site.guest().view(id)).toBe(true);
});
