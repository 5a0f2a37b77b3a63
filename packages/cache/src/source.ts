import { setTimeout as sleep } from "node:timers/promises";
import { now, type Tag } from "@hotboard/core";
import type { CacheCounts, CacheSpec } from "./cache.ts";
import type { ChangeFeed } from "./change-feed.ts";
import { type Entry, type Expiry, toEntry } from "./entry.ts";
import type { PeerPresence } from "./peer-presence.ts";
import type { RedisTier } from "./redis-tier.ts";

const LOOK_AGAIN_MS = 10;
const NO_TAGS: Tag[] = [];

export interface SourceDeps extends Expiry {
  changes: ChangeFeed;
  tier: RedisTier;
  presence: PeerPresence;
  /** How long to wait for the process that holds a key's lock, before loading the key as well. */
  lockWaitMs: number;
}

export interface Demand<Key> {
  keys: Key[];
  /** Those that were in memory before. Only they are written to Redis, so a crawler's single visits cannot fill it. */
  popular: Set<Key>;
  /** An aged value that was read before this moment will not do. */
  notBefore: number;
}

type Entries<Key, Value> = Map<Key, Entry<Value>>;

/** What lies below a cache's memory: Redis, if the cache is shared, and then the spec's own `load`. */
export class Source<Key extends string, Value> {
  readonly #spec: CacheSpec<Key, Value>;
  readonly #deps: SourceDeps;
  readonly #counts: CacheCounts;

  constructor(spec: CacheSpec<Key, Value>, deps: SourceDeps, counts: CacheCounts) {
    if (spec.aged === "shared" && spec.tags)
      throw new Error(`The cache ${spec.name} is shared, so it can have no tags.`);
    this.#spec = spec;
    this.#deps = deps;
    this.#counts = counts;
  }

  /** An entry for every key, each at least as new as the changes that were known when this was called. */
  async fetch(demand: Demand<Key>): Promise<Entries<Key, Value>> {
    const entries: Entries<Key, Value> = new Map();
    let missing = demand.keys;
    if (demand.popular.size > 0 && this.#deps.presence.hasPeers()) {
      const giveUpAt = now() + this.#deps.lockWaitMs;
      while (await this.#fetchShared({ ...demand, keys: missing }, entries)) {
        missing = missing.filter((key) => !entries.has(key));
        if (missing.length === 0 || now() >= giveUpAt) break;
        this.#counts.lockWaits++;
        await sleep(LOOK_AGAIN_MS);
      }
    }
    await this.#load(missing, entries);
    return entries;
  }

  /** Fills in every key but those that another process is loading. False without Redis. */
  async #fetchShared({ keys, popular, notBefore }: Demand<Key>, entries: Entries<Key, Value>): Promise<boolean> {
    const { toLock = [], toRead = [] } = Object.groupBy(keys, (key) => (popular.has(key) ? "toLock" : "toRead"));
    const claim = await this.#deps.tier.claim<Key, Value>(this.#spec.name, toLock, toRead);
    if (!claim) return false;
    for (const [key, { value, readAt }] of claim.found) {
      const entry = toEntry(value, { version: this.#deps.changes.version, tags: NO_TAGS }, readAt, this.#deps);
      if (now() >= entry.staleAt || readAt < notBefore) continue;
      entries.set(key, entry);
      this.#counts.redisHits++;
    }
    const ours = [...claim.locked, ...toRead].filter((key) => !entries.has(key));
    try {
      await this.#load(ours, entries);
    } finally {
      const loaded = ours.filter((key) => claim.locked.has(key) && entries.has(key));
      void claim.settle(loaded.map((key) => [key, entries.get(key)!]));
    }
    return true;
  }

  async #load(keys: Key[], entries: Entries<Key, Value>): Promise<void> {
    if (keys.length === 0) return;
    // Both are taken before the read: a change that commits while it runs must count as missed.
    const { version } = this.#deps.changes;
    const readAt = this.#spec.aged ? now() : Infinity;
    this.#counts.loads++;
    this.#counts.loadedKeys += keys.length;
    const values = await this.#spec.load(keys);
    for (const key of keys) {
      const value = values.get(key) ?? null;
      entries.set(key, toEntry(value, { version, tags: this.#spec.tags?.(key, value) ?? NO_TAGS }, readAt, this.#deps));
    }
  }
}
