import type { Caches } from "@hotboard/cache";
import type { ArticleId, Committer } from "@hotboard/core";
import { type Database, groupWrite } from "@hotboard/prisma";
import { loaderOf, type SubgraphRequest } from "@hotboard/subgraph-kit";
import type { Markdown } from "@hotboard/text";
import { insertComments } from "./actions/create-comment.ts";
import { commentCache } from "./stores/comments.ts";
import { authorLists, replyLists } from "./stores/lists.ts";
import { pageCache, type TreePage } from "./stores/pages.ts";
import { totalsCache } from "./stores/threads.ts";

export interface CommentDeps {
  db: Database;
  caches: Caches;
  committer: Committer;
  markdown: Markdown;
}

export function createStores({ db, caches, committer, markdown }: CommentDeps) {
  return {
    db,
    markdown,
    comments: commentCache(db, caches),
    totals: totalsCache(db, caches),
    pages: pageCache(db, caches),
    replyLists: replyLists(db),
    authorLists: authorLists(db),
    insertComment: groupWrite({ db, committer }, insertComments),
  };
}

export type Stores = ReturnType<typeof createStores>;

export function createContext(stores: Stores, request: SubgraphRequest) {
  const { scope } = request;
  return {
    ...request,
    stores,
    comment: loaderOf(stores.comments, scope),
    totals: loaderOf(stores.totals, scope),
    page: loaderOf(stores.pages, scope),
    replies: loaderOf(stores.replyLists, scope),
    commentsBy: loaderOf(stores.authorLists, scope),
    /** The pages that this fetch is reading now. */
    pagesInFlight: new Map<ArticleId, Set<Promise<TreePage | null>>>(),
  };
}

export type Context = ReturnType<typeof createContext>;
