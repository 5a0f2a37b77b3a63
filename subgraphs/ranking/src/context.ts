import type { Caches } from "@hotboard/cache";
import type { Settings, Site } from "@hotboard/core";
import type { Database } from "@hotboard/prisma";
import type { RedisServer, Wakeups } from "@hotboard/redis";
import type { SubgraphRequest } from "@hotboard/subgraph-kit";
import { boardCache } from "./stores/boards.ts";
import { rankingCache } from "./stores/rankings.ts";

export interface RankingDeps {
  db: Database;
  redis: RedisServer;
  caches: Caches;
  wakeups: Wakeups;
  site: Pick<Site, "timeZone">;
  settings: Pick<Settings, "hotWeights" | "hotHalfLifeSeconds">;
}

export function createStores({ db, redis, caches, wakeups, site, settings }: RankingDeps) {
  return {
    db,
    redis: redis.client,
    wakeups,
    formula: { weights: settings.hotWeights, halfLifeMs: settings.hotHalfLifeSeconds * 1000, timeZone: site.timeZone },
    boards: boardCache(db, caches),
    rankings: rankingCache(db, redis.client, caches),
  };
}

export type Stores = ReturnType<typeof createStores>;

export function createContext(stores: Stores, request: SubgraphRequest) {
  return { ...request, stores };
}

export type Context = ReturnType<typeof createContext>;
