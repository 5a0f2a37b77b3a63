import type { Caches } from "@hotboard/cache";
import type { BoardId, Committer, Settings } from "@hotboard/core";
import { type Database, groupWrite } from "@hotboard/prisma";
import { loaderOf, type SubgraphRequest } from "@hotboard/subgraph-kit";
import type { Markdown } from "@hotboard/text";
import { insertArticles } from "./actions/create-article.ts";
import { articleCache, neighbourCache } from "./stores/articles.ts";
import { boardCache, boardTotalCache, countRemovedArticles } from "./stores/boards.ts";
import { bodyCaches } from "./stores/bodies.ts";
import { listCaches } from "./stores/lists.ts";

export interface ArticleDeps {
  db: Database;
  caches: Caches;
  committer: Committer;
  markdown: Markdown;
  settings: Pick<Settings, "publicUrl">;
}

export function createStores({ db, caches, committer, markdown }: ArticleDeps) {
  return {
    db,
    markdown,
    articles: articleCache(db, caches),
    neighbours: neighbourCache(db, caches),
    boards: boardCache(db, caches),
    boardTotals: boardTotalCache(db, caches),
    removedCounts: { getMany: (ids: readonly BoardId[]) => countRemovedArticles(db, ids) },
    ...bodyCaches(db, caches, markdown),
    ...listCaches(db, caches),
    insertArticle: groupWrite({ db, committer }, insertArticles),
  };
}

export type Stores = ReturnType<typeof createStores>;

export function createContext(stores: Stores, request: SubgraphRequest) {
  const { scope } = request;
  return {
    ...request,
    stores,
    article: loaderOf(stores.articles, scope),
    removedCount: loaderOf(stores.removedCounts, scope),
  };
}

export type Context = ReturnType<typeof createContext>;
