import type { Transaction } from "@hotboard/prisma";
import type { Domain } from "@hotboard/subgraph-kit";
import { eraseUser } from "./actions/erase-user.ts";
import { clearAbandonedThreads, deletedArticles } from "./actions/forget-deleted.ts";
import { checkThreads, rebuildThreads, reconcileThreads } from "./actions/reconcile.ts";
import { type CommentDeps, createContext, createStores } from "./context.ts";
import { resolvers } from "./resolvers.ts";

export { commentPath } from "./path.ts";
export { recountThreads } from "./stores/derived.ts";

export function createCommentDomain(deps: CommentDeps): Domain<Transaction> {
  const stores = createStores(deps);
  const { db } = deps;
  return {
    name: "comment",
    graph: {
      schemaFile: new URL("../schema.graphql", import.meta.url),
      resolvers,
      context: (request) => createContext(stores, request),
    },
    consumers: [deletedArticles],
    schedules: [
      { name: "clear-abandoned-threads", everyMs: 30_000, run: () => clearAbandonedThreads(db) },
      { name: "reconcile-comments", everyMs: 60_000, run: () => reconcileThreads(db) },
    ],
    eraseUser,
    rebuild: (progress) => rebuildThreads(db, progress),
    check: () => checkThreads(db),
  };
}
