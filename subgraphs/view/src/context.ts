import type { Caches } from "@hotboard/cache";
import type { Settings, Site } from "@hotboard/core";
import type { Database } from "@hotboard/prisma";
import type { RedisServer } from "@hotboard/redis";
import { loaderOf, type SubgraphRequest } from "@hotboard/subgraph-kit";
import { countCache, crawlerCache, liveArticleCache } from "./stores/caches.ts";
import { bufferedViews, type ViewStore } from "./stores/view-store.ts";

export interface ViewDeps {
  db: Database;
  redis: RedisServer;
  caches: Caches;
  site: Pick<Site, "secret">;
  settings: Pick<Settings, "viewWindowSeconds" | "hotWeights">;
  /** Default: views are counted in Redis and written back to PostgreSQL. */
  viewStore?: ViewStore;
}

export function createStores({ db, redis, caches, site, settings, viewStore }: ViewDeps) {
  const { like, view } = settings.hotWeights;
  // As many as are worth one like, but a lone reader's view always earns its points.
  const mostRanked = Math.max(1, Math.floor(like / (view || 1)));
  const views = viewStore ?? bufferedViews(db, redis.client, { windowSeconds: settings.viewWindowSeconds, mostRanked });
  return {
    views,
    secret: site.secret,
    counts: countCache(views, caches),
    liveArticles: liveArticleCache(db, caches),
    crawlers: crawlerCache(),
  };
}

export type Stores = ReturnType<typeof createStores>;

export function createContext(stores: Stores, request: SubgraphRequest) {
  return { ...request, stores, viewCount: loaderOf(stores.counts, request.scope) };
}

export type Context = ReturnType<typeof createContext>;
