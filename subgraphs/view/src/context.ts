import type { Caches } from "@hotboard/cache";
import type { Settings, Site } from "@hotboard/core";
import type { Database } from "@hotboard/prisma";
import type { RedisServer } from "@hotboard/redis";
import { loaderOf, type SubgraphRequest } from "@hotboard/subgraph-kit";
import { countCache, liveArticleCache } from "./stores/caches.ts";
import { bufferedViews, type ViewStore } from "./stores/view-store.ts";

export interface ViewDeps {
  db: Database;
  redis: RedisServer;
  caches: Caches;
  site: Pick<Site, "secret">;
  settings: Pick<Settings, "viewWindowSeconds">;
  /** Default: views are counted in Redis and written back to PostgreSQL. */
  viewStore?: ViewStore;
}

export function createStores({ db, redis, caches, site, settings, viewStore }: ViewDeps) {
  const views = viewStore ?? bufferedViews(db, redis.client, settings.viewWindowSeconds);
  return { views, secret: site.secret, counts: countCache(views, caches), liveArticles: liveArticleCache(db, caches) };
}

export type Stores = ReturnType<typeof createStores>;

export function createContext(stores: Stores, request: SubgraphRequest) {
  return { ...request, stores, viewCount: loaderOf(stores.counts, request.scope) };
}

export type Context = ReturnType<typeof createContext>;
