import type { Cache, Caches } from "@hotboard/cache";
import { type ArticleId, tags } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";
import { GRAPHQL_MAX_INT } from "graphql";
import { isbot } from "isbot";
import { LRUCache } from "lru-cache";
import type { ViewStore } from "./view-store.ts";

export function countCache(views: ViewStore, caches: Caches): Cache<ArticleId, number> {
  return caches({
    name: "view-count",
    aged: "shared",
    maxMegabytes: 4,
    async load(ids) {
      const counts = await views.counts(ids);
      return new Map(ids.map((id) => [id, Math.min(counts.get(id) ?? 0, GRAPHQL_MAX_INT)]));
    },
  });
}

export function liveArticleCache(db: Queryable, caches: Caches): Cache<ArticleId, true> {
  return caches({
    name: "viewable-article",
    maxMegabytes: 4,
    tags: (id) => [tags.article(id)],
    async load(ids) {
      const rows = await db.query<{ id: ArticleId }>("SELECT id FROM article.live_article WHERE id = ANY($1)", [ids]);
      return new Map(rows.map(({ id }) => [id, true as const]));
    },
  });
}

/** Whether a user agent is a crawler's. Few are in use, and the pattern for all crawlers is slow. */
export function crawlerCache(): LRUCache<string, boolean> {
  return new LRUCache({
    maxSize: 500_000,
    sizeCalculation: (_, userAgent) => userAgent.length + 100,
    memoMethod: (userAgent) => isbot(userAgent),
  });
}
