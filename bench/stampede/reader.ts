// One of several processes that read the same popular counts through a cache, with one of its defences changed.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { type CacheTuning, createCaches } from "@hotboard/cache";
import { openHotboard } from "@hotboard/cli";
import { ReadScope, readSettings } from "@hotboard/core";

export interface Order {
  tuning: Partial<CacheTuning>;
  cacheName: string;
  pages: string[][];
  queryMs: number;
  /** Epoch milliseconds. */
  from: number;
  until: number;
}

export interface Tally {
  loads: { at: number; keys: number }[];
  reads: { at: number; ms: number }[];
}

const READ_EVERY_MS = 5;

async function follow({ tuning, cacheName, pages, queryMs, from, until }: Order): Promise<Tally> {
  const tally: Tally = { loads: [], reads: [] };
  const cache = createCaches(
    { ...hotboard, redis: hotboard.redis.client },
    tuning,
  )<string, number>({
    name: cacheName,
    aged: "shared",
    async load(keys) {
      tally.loads.push({ at: Date.now(), keys: keys.length });
      const rows = await hotboard.db.query<{ id: string; count: number }>(
        `SELECT article_id AS id, count::float8 FROM pg_sleep($2), views.article_count WHERE article_id = ANY($1)`,
        [keys, queryMs / 1000],
      );
      return new Map(rows.map(({ id, count }) => [id, count]));
    },
  });
  async function read(page: string[]): Promise<void> {
    const [at, startedAt] = [Date.now(), performance.now()];
    await cache.getMany(page, new ReadScope());
    tally.reads.push({ at, ms: performance.now() - startedAt });
  }

  await sleep(from - Date.now());
  const reading: Promise<void>[] = [];
  while (Date.now() < until) {
    reading.push(...pages.map(read));
    await sleep(READ_EVERY_MS);
  }
  await Promise.all(reading);
  return tally;
}

const hotboard = await openHotboard(readSettings(process.env));
process.on("message", async (order: Order) => process.send!(await follow(order)));
process.send!("ready");
await once(process, "disconnect");
await hotboard[Symbol.asyncDispose]();
