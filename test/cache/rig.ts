import { ChangeFeed, createCaches } from "@hotboard/cache";
import { ReadScope, tagKind } from "@hotboard/core";
import { RedisServer } from "@hotboard/redis";

/** The truth that caches read. Its loads can be held up after they have read it, as a slow reply would be. */
export class Truth {
  static #count = 0;
  name = `cache${++Truth.#count}`;
  values = new Map();
  loads = [];
  failure;
  #held;

  constructor(values = {}) {
    this.values = new Map(Object.entries(values));
  }

  load = async (keys) => {
    this.loads.push(keys);
    if (this.failure) throw this.failure;
    const read = new Map(keys.filter((key) => this.values.has(key)).map((key) => [key, this.values.get(key)]));
    const held = this.#held;
    this.#held = undefined;
    await held?.promise;
    return read;
  };

  /** Holds up the next load until the result is called. */
  hold() {
    return (this.#held = Promise.withResolvers()).resolve;
  }
}

export const change = (site, ...tags) => site.db.query("CALL core.record_change(VARIADIC $1)", [tags]);

/** A cache with the change feed and the Redis connection of a process of its own. */
export async function openCache(site, truth, { tuning = {}, redisUrl = site.env.REDIS_URL, ...spec } = {}) {
  const { log } = site.hotboard;
  const redis = site.stack.use(new RedisServer(redisUrl, "test", log));
  await redis.ready();
  const changes = new ChangeFeed((since) => site.db.readChanges(since));
  await changes.sync();
  const caches = createCaches({ changes, redis: redis.client, log }, tuning);
  const { name, load } = truth;
  const tags = spec.aged === "shared" ? undefined : (key) => [tagKind(name)(key)];
  const cache = caches({ name, load, tags, ...spec });
  return {
    cache,
    changes,
    redis: redis.client,
    counts: caches.counts.get(name),
    /** As a request does it. */
    async read(key, scope = new ReadScope()) {
      await changes.sync();
      return cache.get(key, scope);
    },
  };
}

export function lifetimes(logicalMs, physicalMs) {
  return { logicalMs, physicalMs, jitter: 0 };
}
