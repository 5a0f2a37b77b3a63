import type { Transaction } from "@hotboard/prisma";
import type { Domain } from "@hotboard/subgraph-kit";
import { eraseUser } from "./actions/erase-user.ts";
import { forgetDeleted } from "./actions/forget-deleted.ts";
import { checkCounters, rebuildCounters, reconcileSomeCounters } from "./actions/reconcile.ts";
import { createContext, createStores, type LikeDeps } from "./context.ts";
import { resolvers } from "./resolvers.ts";
import { pruneHours } from "./stores/hours.ts";

export function createLikeDomain(deps: LikeDeps): Domain<Transaction> {
  const stores = createStores(deps);
  const { db } = deps;
  return {
    name: "like",
    graph: {
      schemaFile: new URL("../schema.graphql", import.meta.url),
      resolvers,
      context: (request) => createContext(stores, request),
    },
    consumers: [forgetDeleted],
    schedules: [
      { name: "reconcile-likes", everyMs: 30_000, run: () => reconcileSomeCounters(db) },
      { name: "prune-like-hours", everyMs: 60_000, run: () => pruneHours(db) },
    ],
    eraseUser,
    rebuild: (progress) => rebuildCounters(db, progress),
    check: () => checkCounters(db),
  };
}
