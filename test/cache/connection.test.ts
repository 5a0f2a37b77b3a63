import { once } from "node:events";
import { RedisServer } from "@hotboard/redis";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { startProxy } from "../support/proxy.ts";
import { createStores } from "../support/site.ts";

let stores;
beforeAll(async () => void (stores = await createStores()));
afterAll(() => stores[Symbol.asyncDispose]());

const newLog = () => ({ warn: vi.fn<(message: string) => void>(), info() {} });

/** As a process does that is given no CPU. It resumes with its timers, before it reads any socket. */
const freeze = (ms) =>
  new Promise((resolve) =>
    setImmediate(() => resolve(Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms))),
  );

it("keeps its connection when this process is too busy to read a reply", async () => {
  const log = newLog();
  using redis = new RedisServer(stores.env.REDIS_URL, "busy", log);
  await redis.ready();
  const id = await redis.client.client("ID");
  setImmediate(() => redis.client.ping().catch(() => {}));
  await freeze(2200);
  expect(await redis.client.client("ID")).toBe(id);
  expect(log.warn).not.toHaveBeenCalled();
});

it("starts although its first attempt times out, and drops a connection that hangs later", async () => {
  const log = newLog();
  await using link = await startProxy(stores.env.REDIS_URL);
  link.hang();
  using redis = new RedisServer(link.url, "slow", log);
  const ready = redis.ready();
  await once(redis.client, "error");
  link.resume();
  await ready;
  expect(log.warn).not.toHaveBeenCalled();

  link.hang();
  await expect(redis.client.ping()).rejects.toThrow("timed out");
  await expect.poll(() => log.warn.mock.calls).toEqual([["Redis is unreachable; reconnecting"]]);
  link.resume();
  await expect.poll(() => redis.client.ping()).toBe("PONG");
});
