import { fork } from "node:child_process";
import { once } from "node:events";
import { now, ReadScope } from "@hotboard/core";
import { expect, it, onTestFinished } from "vitest";
import { runSql } from "../support/database.ts";
import { startProxy } from "../support/proxy.ts";
import { useSite } from "../support/site.ts";
import { lifetimes, openCache, Truth } from "./rig.ts";

const site = useSite({ workers: false });
const shared = (truth, options = {}) => openCache(site, truth, { aged: "shared", ...options });
const keysOf = ({ name }) => site.hotboard.redis.client.keys(`*{cache:${name}}*`);

const LONG = { tuning: lifetimes(60_000, 60_000) };
/** Reads a key twice, the second time past memory, which makes it popular. */
const readAgain = async ({ read }, key) => (await read(key), read(key, new ReadScope(now())));

it("writes to Redis only what is asked for again, and with a life", async () => {
  const truth = new Truth({ crawled: 1, popular: 2 });
  const { cache, read, redis } = await shared(truth, LONG);
  await cache.getMany(["crawled", "popular"], new ReadScope());
  expect(await keysOf(truth)).toEqual([]);
  await read("popular", new ReadScope(now()));
  expect((await keysOf(truth)).map((key) => key.split(":").at(-1))).toEqual(["popular"]);
  expect(await redis.pttl(`{cache:${truth.name}}:entry:popular`)).toBeGreaterThan(0);
});

it("gives one process another's count, with its age", async () => {
  const truth = new Truth({ a: 1 });
  const [mine, theirs] = [await shared(truth, LONG), await shared(truth, LONG)];
  await mine.read("a");
  const outdatedAt = now();
  // Redis's clock is read in whole milliseconds.
  await expect.poll(now).toBeGreaterThan(outdatedAt + 200);
  truth.values.set("a", 2);
  await readAgain(theirs, "a");
  const sharedAt = now();
  await theirs.redis.ping();
  truth.values.set("a", 3);
  const scope = new ReadScope(outdatedAt);
  expect(await mine.read("a", scope)).toBe(2);
  expect(scope.readAt).toBeLessThan(sharedAt + 1);
  expect(await mine.read("a", new ReadScope(now() + 1))).toBe(3);
});

it("keeps counts out of Redis while no other process reads them", async () => {
  const options = { tuning: lifetimes(50, 50) };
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
  const { cache, read } = await shared(truth, { ...LONG, redisUrl: proxy.url });
  await read("a");
  proxy[fault]();
  const scope = new ReadScope(now());
  const values = await Promise.all(Array.from({ length: 200 }, () => cache.get("a", scope)));
  expect([new Set(values), truth.loads]).toEqual([new Set([1]), [["a"], ["a"]]]);

  proxy.resume();
  const peer = await shared(new Truth({ a: 1 }));
  await expect
    .poll(async () => (await readAgain(peer, "a"), await readAgain({ read }, "a"), keysOf(truth)))
    .toHaveLength(1);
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
