import { setTimeout as sleep } from "node:timers/promises";
import { now } from "@hotboard/core";
import type { CacheCounts, CacheSpec } from "./cache.ts";
import type { ChangeLog } from "./change-log.ts";
import type { Company } from "./company.ts";
import { type Entry, type Expiry, toEntry } from "./entry.ts";
import type { Claim, RedisTier } from "./redis-tier.ts";

const LOOK_AGAIN_MS = 10;
const WARM_BATCH = 500;

export interface Wish {
  /** A volatile value that was read before this moment will not do. */
  notBefore: number;
  /** It was in memory before. Only such keys are written to Redis, so a crawler's single visits cannot fill it. */
  popular: boolean;
}

export interface SourceDeps extends Expiry {
  changes: ChangeLog;
  tier: RedisTier;
  company: Company;
  /** How long to wait for the process that holds a key's lock, before loading the key as well. */
  lockWaitMs: number;
}

/** What lies below a cache's memory: Redis, if the cache is shared, and then the spec's own `load`. */
export class Source<Key extends string, Value> {
  readonly #spec: CacheSpec<Key, Value>;
  readonly #deps: SourceDeps;
  readonly #counts: CacheCounts;

  constructor(spec: CacheSpec<Key, Value>, deps: SourceDeps, counts: CacheCounts) {
    this.#spec = spec;
    this.#deps = deps;
    this.#counts = counts;
  }

  /** An entry for every key, each at least as new as the changes that were known when this was called. */
  async fetch(wishes: Map<Key, Wish>): Promise<Map<Key, Entry<Value>>> {
    const entries = new Map<Key, Entry<Value>>();
    const missing = (): Key[] => [...wishes.keys()].filter((key) => !entries.has(key));
    if (this.#spec.shared && this.#mayBeInRedis(wishes)) {
      const giveUpAt = now() + this.#deps.lockWaitMs;
      while (await this.#fetchShared(missing(), wishes, entries)) {
        if (entries.size === wishes.size || now() >= giveUpAt) break;
        this.#counts.lockWaits++;
        await sleep(LOOK_AGAIN_MS);
      }
    }
    for (const [key, entry] of await this.#load(missing())) entries.set(key, entry);
    return entries;
  }

  async warm(keys: Key[]): Promise<void> {
    if (!this.#spec.shared) return;
    for (let start = 0; start < keys.length; start += WARM_BATCH) {
      const batch = keys.slice(start, start + WARM_BATCH);
      // A worker serves no requests, so nothing else keeps its change number recent enough for others to trust.
      await this.#deps.changes.sync();
      const claim = await this.#deps.tier.claim<Key, Value>(this.#spec.name, [], batch.slice(0, 1));
      if (!claim) return;
      await claim.settle(await this.#load(batch));
    }
  }

  /** Workers put content there. A count is fresh there only if it is popular, and another process reads it too. */
  #mayBeInRedis(wishes: Map<Key, Wish>): boolean {
    if (this.#spec.lifetime === "content") return true;
    return wishes.values().some(({ popular }) => popular) && this.#deps.company.isPresent();
  }

  /** Fills in every key but those that another process is loading. False without Redis. */
  async #fetchShared(keys: Key[], wishes: Map<Key, Wish>, entries: Map<Key, Entry<Value>>): Promise<boolean> {
    const { popular = [], cold = [] } = Object.groupBy(keys, (key) => (wishes.get(key)!.popular ? "popular" : "cold"));
    const claim = await this.#deps.tier.claim<Key, Value>(this.#spec.name, popular, cold);
    if (!claim) return false;
    let loaded: [Key, Entry<Value>][] = [];
    try {
      await this.#takeFresh(claim, wishes, entries);
      loaded = await this.#load([...claim.locked, ...cold].filter((key) => !entries.has(key)));
      for (const [key, entry] of loaded) entries.set(key, entry);
    } finally {
      void claim.settle(loaded.filter(([key]) => claim.locked.has(key)));
    }
    return true;
  }

  async #takeFresh(claim: Claim<Key, Value>, wishes: Map<Key, Wish>, entries: Map<Key, Entry<Value>>): Promise<void> {
    const { changes } = this.#deps;
    await changes.catchUp(Math.max(0, ...claim.found.values().map(({ n }) => n)));
    for (const [key, reading] of claim.found) {
      const entry = toEntry(reading, this.#spec.lifetime, this.#deps);
      if (now() >= entry.staleAt || !changes.isCurrent(entry)) continue;
      if (entry.volatile && entry.readAt < wishes.get(key)!.notBefore) continue;
      entries.set(key, entry);
      this.#counts.redisHits++;
    }
  }

  async #load(keys: Key[]): Promise<[Key, Entry<Value>][]> {
    if (keys.length === 0) return [];
    // Both are taken before the read: a change that commits while it runs must count as missed.
    const n = this.#deps.changes.seen;
    const readAt = now();
    this.#counts.loads++;
    this.#counts.loadedKeys += keys.length;
    const values = await this.#spec.load(keys);
    return keys.map((key) => {
      const value = values.get(key) ?? null;
      const tags = this.#spec.tags?.(key, value) ?? [];
      return [key, toEntry({ value, n, tags, readAt }, this.#spec.lifetime, this.#deps)];
    });
  }
}
