import type { Transaction } from "@hotboard/prisma";
import type { Domain } from "@hotboard/subgraph-kit";
import { forgetDeleted } from "./actions/forget-deleted.ts";
import { createContext, createStores, type ViewDeps } from "./context.ts";
import { resolvers } from "./resolvers.ts";
import { pruneHours } from "./stores/counts.ts";
import { pruneLedger } from "./stores/ledger.ts";

export type { ViewStore } from "./stores/view-store.ts";

export function createViewDomain(deps: ViewDeps): Domain<Transaction> {
  const stores = createStores(deps);
  const { db } = deps;
  return {
    name: "view",
    graph: {
      schemaFile: new URL("../schema.graphql", import.meta.url),
      resolvers,
      context: (request) => createContext(stores, request),
    },
    consumers: [forgetDeleted],
    schedules: [
      { name: "flush-views", everyMs: 1000, run: async () => stores.views.flush?.() },
      { name: "prune-view-hours", everyMs: 60_000, run: () => pruneHours(db) },
      { name: "prune-view-ledger", everyMs: 600_000, run: () => pruneLedger(db) },
    ],
  };
}
