import { now, ReadScope, tagKind } from "@hotboard/core";
import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { change, lifetimes, openCache, Truth } from "./rig.ts";

const site = useSite({ workers: false });
const FOREVER = 3_600_000;

it("makes one load for 1,000 misses of a key and the misses of other keys beside them", async () => {
  const truth = new Truth({ a: 1, b: 2 });
  const { cache, counts } = await openCache(site, truth);
  const many = Array.from({ length: 1000 }, () => cache.get("a", new ReadScope()));
  expect(await cache.getMany(["b", "absent", "a", "b"], new ReadScope())).toEqual([2, null, 1, 2]);
  expect(new Set(await Promise.all(many))).toEqual(new Set([1]));
  expect(truth.loads).toEqual([["a", "b", "absent"]]);
  expect(await cache.getMany(["a", "b"], new ReadScope())).toEqual([1, 2]);
  expect(counts).toEqual({ memoryHits: 2, redisHits: 0, coalesced: 1001, loads: 1, loadedKeys: 3, lockWaits: 0 });
});

it("serves the old value past its logical life, while one caller refreshes it", async () => {
  const truth = new Truth({ a: "old" });
  const { read } = await openCache(site, truth, { aged: "local", tuning: lifetimes(0, FOREVER) });
  await read("a");
  truth.values.set("a", "new");
  const release = truth.hold();
  for (let i = 0; i < 20; i++) expect(await read("a")).toBe("old");
  expect(truth.loads).toHaveLength(2);
  release();
  await expect.poll(() => read("a")).toBe("new");
});

it("serves nothing past its physical life, and does not cache a failure", async () => {
  const truth = new Truth({ a: "old" });
  const { read } = await openCache(site, truth, { aged: "local", tuning: lifetimes(0, 0) });
  await read("a");
  truth.failure = new Error("down");
  await expect(read("a")).rejects.toThrow("down");
  truth.failure = undefined;
  truth.values.set("a", "new");
  expect(await read("a")).toBe("new");
});

it("drops exactly the values whose tags changed", async () => {
  const truth = new Truth({ a: 1, b: 1 });
  const { read } = await openCache(site, truth);
  await Promise.all([read("a"), read("b")]);
  truth.values.set("a", 2).set("b", 2);
  await change(site, `${truth.name}:a`);
  expect([await read("a"), await read("b")]).toEqual([2, 1]);
  for (const wide of [truth.name, "*"]) {
    truth.values.set("b", wide);
    await change(site, wide);
    expect(await read("b")).toBe(wide);
  }
});

it("gives nobody who knows of a change the result of a load that missed it", async () => {
  const truth = new Truth({ a: "old" });
  const { read, counts } = await openCache(site, truth);
  const release = truth.hold();
  const early = read("a");
  await expect.poll(() => truth.loads).toHaveLength(1);
  truth.values.set("a", "new");
  await change(site, `${truth.name}:a`);
  const late = [read("a"), read("a")];
  await expect.poll(() => counts.coalesced).toBe(2);
  release();
  expect(await Promise.all([early, ...late, read("a")])).toEqual(["old", "new", "new", "new"]);
  expect(truth.loads).toHaveLength(2);
});

it("passes over aged values and absences that were read before a scope's start, and records what it used", async () => {
  const truth = new Truth({ a: 1 });
  const { cache } = await openCache(site, truth, { aged: "local", tuning: lifetimes(FOREVER, FOREVER) });
  await cache.getMany(["a", "b"], new ReadScope());
  truth.values.set("a", 2).set("b", 2);
  const wroteAt = now();
  const scope = new ReadScope();
  expect(await cache.getMany(["a", "b"], scope)).toEqual([1, null]);
  expect(scope.readAt).toBeLessThan(wroteAt);
  expect([...scope.tags]).toEqual(["a", "b"].map(tagKind(truth.name)));
  expect(await cache.getMany(["a", "b"], new ReadScope(wroteAt))).toEqual([2, 2]);
});

it("returns values that do not fit, and keeps no more than its size", async () => {
  const keys = Array.from({ length: 3000 }, (_, i) => `key${i}`);
  const truth = new Truth({
    huge: "x".repeat(2 ** 20),
    ...Object.fromEntries(keys.map((key) => [key, key.repeat(100)])),
  });
  const { cache, counts } = await openCache(site, truth, { maxMegabytes: 1 });
  const all = ["huge", ...keys];
  for (const _ of [1, 2]) expect(await cache.getMany(all, new ReadScope())).toEqual([...truth.values.values()]);
  expect(counts.memoryHits).toBeGreaterThan(100);
  expect(counts.memoryHits).toBeLessThan(1000);
});

it("keeps what it holds through a crawl once it is full, and takes a key that is asked for again", async () => {
  const keys = Array.from({ length: 2000 }, (_, i) => `key${i}`);
  const truth = new Truth(Object.fromEntries(keys.map((key) => [key, 1])));
  const { cache, read, counts } = await openCache(site, truth, { maxMegabytes: 0.05 });
  await read("key0");
  await cache.getMany(keys.slice(1), new ReadScope());
  const loadsOf = async (key) => {
    const before = counts.loads;
    await read(key);
    return counts.loads - before;
  };
  expect([await loadsOf("key0"), await loadsOf("key1999"), await loadsOf("key1999")]).toEqual([0, 1, 0]);
});
