import { fork } from "node:child_process";
import { once } from "node:events";
import { now, ReadScope } from "@hotboard/core";
import { expect, it, onTestFinished } from "vitest";
import { runSql } from "../support/database.ts";
import { startProxy } from "../support/proxy.ts";
import { useSite } from "../support/site.ts";
import { change, lifetimes, openCache, Truth } from "./rig.ts";

const site = useSite({ workers: false });
const shared = (truth, options = {}) => openCache(site, truth, { shared: true, ...options });
const keysOf = ({ name }) => site.hotboard.redis.client.keys(`*{cache:${name}}*`);

it("writes to Redis only what is warmed or asked for again, and with a life", async () => {
  const truth = new Truth({ crawled: 1, popular: 2, warmed: 3 });
  const { cache, read, redis } = await shared(truth);
  await cache.getMany(["crawled", "popular"], new ReadScope());
  expect(await keysOf(truth)).toEqual([]);
  await change(site, `${truth.name}:popular`);
  await read("popular");
  await cache.warm(["warmed"]);
  expect((await keysOf(truth)).map((key) => key.split(":").at(-1)).sort()).toEqual(["popular", "warmed"]);
  expect(await redis.pttl(`{cache:${truth.name}}:entry:warmed`)).toBeGreaterThan(0);

  const other = await shared(truth);
  expect(await other.cache.getMany(["crawled", "popular", "warmed"], new ReadScope())).toEqual([1, 2, 3]);
  expect(truth.loads.at(-1)).toEqual(["crawled"]);
});

it("does not serve from Redis a value that has changed since, even in a process that started later", async () => {
  const truth = new Truth({ a: "old", b: "old" });
  await (await shared(truth)).cache.warm(["a", "b"]);
  truth.values.set("a", "new").set("b", "new");
  await change(site, `${truth.name}:a`);
  expect(await (await shared(truth)).cache.getMany(["a", "b"], new ReadScope())).toEqual(["new", "old"]);
});

it("keeps a count's age through Redis", async () => {
  const truth = new Truth({ a: 1, b: 1 });
  const options = { lifetime: "volatile", tuning: lifetimes(60_000, 60_000) };
  const { cache, read } = await shared(truth, options);
  await cache.getMany(["a", "b"], new ReadScope());
  await change(site, `${truth.name}:a`, `${truth.name}:b`);
  await (await shared(truth, options)).cache.warm(["a", "b"]);
  const warmedAt = now();
  truth.values.set("a", 2).set("b", 2);
  const scope = new ReadScope();
  expect(await read("a", scope)).toBe(1);
  // Redis's clock is read in whole milliseconds.
  expect(scope.readAt).toBeLessThan(warmedAt + 1);
  expect(await read("b", new ReadScope(now()))).toBe(2);
});

it("keeps counts out of Redis while no other process reads them", async () => {
  const options = { lifetime: "volatile", tuning: lifetimes(50, 50) };
  const [mine, theirs] = [new Truth({ a: 1 }), new Truth({ a: 1 })];
  const [first, second] = [await shared(mine, options), await shared(theirs, options)];
  const keysAfterReadsBy = async (...readers) => {
    for (const { read } of readers) await read("a");
    return (await keysOf(mine)).length;
  };
  await expect.poll(() => keysAfterReadsBy(first)).toBeGreaterThan(0);
  await expect
    .poll(async () => (await keysAfterReadsBy(first)) + (await keysAfterReadsBy(first)), { interval: 100 })
    .toBe(0);
  await expect.poll(() => keysAfterReadsBy(second, first)).toBeGreaterThan(0);
});

it("loads by itself when the holder of a lock has died, and leaves that lock alone", async () => {
  const truth = new Truth({ a: 1 });
  const { read, redis } = await shared(truth, { tuning: { ...lifetimes(0, 0), lockWaitMs: 50 } });
  await read("a");
  const lock = `{cache:${truth.name}}:lock:a`;
  await redis.set(lock, "another's", "PX", 60_000);
  truth.values.set("a", 2);
  expect(await read("a")).toBe(2);
  expect(await redis.get(lock)).toBe("another's");
});

it("does not release a lock that has passed to another process", async () => {
  const truth = new Truth({ a: 1 });
  const { read, redis } = await shared(truth, { tuning: lifetimes(0, 0) });
  await read("a");
  const release = truth.hold();
  const slow = read("a");
  await expect.poll(() => truth.loads).toHaveLength(2);
  const lock = `{cache:${truth.name}}:lock:a`;
  await redis.set(lock, "another's", "PX", 60_000);
  release();
  await slow;
  expect(await redis.get(lock)).toBe("another's");
});

it.for(["cut", "hang"])("stays coalesced when its link to Redis meets a %s, and goes back after", async (fault) => {
  await using proxy = await startProxy(site.env.REDIS_URL);
  const truth = new Truth({ a: 1 });
  const { cache, counts } = await shared(truth, { redisUrl: proxy.url });
  proxy[fault]();
  const values = await Promise.all(Array.from({ length: 200 }, () => cache.get("a", new ReadScope())));
  expect([new Set(values), truth.loads]).toEqual([new Set([1]), [["a"]]]);

  proxy.resume();
  const other = await shared(truth);
  let tries = 0;
  await expect
    .poll(async () => {
      const key = `key${tries++}`;
      await other.cache.warm([key]);
      await cache.get(key, new ReadScope());
      return counts.redisHits;
    })
    .toBe(1);
});

it("shows PostgreSQL one load when a popular key expires on three processes under load", async () => {
  await runSql(site.env.DATABASE_URL, "CREATE SEQUENCE loads");
  const env = { ...process.env, ...site.env };
  const readers = [1, 2, 3].map(() => fork(new URL("reader-process.ts", import.meta.url), { env, execArgv: [] }));
  onTestFinished(() => readers.forEach((reader) => reader.kill()));
  const replies = () => Promise.all(readers.map(async (reader) => (await once(reader, "message"))[0]));
  const readUntilAbove = (above) => (readers.forEach((reader) => reader.send({ above })), replies());
  await replies();

  expect((await readUntilAbove(0)).sort()).toEqual([1, 2, 3]);
  expect(await readUntilAbove(3)).toEqual([4, 4, 4]);
  expect(await runSql(site.env.DATABASE_URL, "SELECT last_value::int FROM loads")).toEqual([{ last_value: 4 }]);
});
