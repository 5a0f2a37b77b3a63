import type { Log } from "@hotboard/core";
import type { Cluster, Redis } from "ioredis";
import type { CacheCounts, Caches } from "./cache.ts";
import type { ChangeFeed } from "./change-feed.ts";
import { CoalescingCache } from "./coalescing-cache.ts";
import { EXPIRY, type Expiry } from "./entry.ts";
import { PeerPresence } from "./peer-presence.ts";
import { LOCK_MS, RedisTier } from "./redis-tier.ts";
import type { SourceDeps } from "./source.ts";

export interface CacheDeps {
  changes: ChangeFeed;
  redis: Redis | Cluster;
  log: Log;
}

/** The three defences against a stampede: logical expiry, jitter and the lock. */
export type CacheTuning = Pick<SourceDeps, keyof Expiry | "lockWaitMs">;

export type CountedCaches = Caches & { readonly counts: ReadonlyMap<string, Readonly<CacheCounts>> };

export function createCaches({ changes, redis, log }: CacheDeps, tuning: Partial<CacheTuning> = {}): CountedCaches {
  const deps = {
    changes,
    tier: new RedisTier(redis, log),
    presence: new PeerPresence(redis),
    ...EXPIRY,
    lockWaitMs: LOCK_MS,
    ...tuning,
  };
  const counts = new Map<string, CacheCounts>();
  const caches: Caches = (spec) => {
    if (!counts.has(spec.name)) {
      counts.set(spec.name, { memoryHits: 0, redisHits: 0, coalesced: 0, loads: 0, loadedKeys: 0, lockWaits: 0 });
    }
    return new CoalescingCache(spec, deps, counts.get(spec.name)!);
  };
  return Object.assign(caches, { counts });
}
