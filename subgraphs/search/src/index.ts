import type { Transaction } from "@hotboard/prisma";
import type { Domain, Schedule } from "@hotboard/subgraph-kit";
import { createContext, createStores, type SearchDeps } from "./context.ts";
import { catchUp } from "./indexing/catch-up.ts";
import { searchConsumers } from "./indexing/consumers.ts";
import { checkIndex, rebuildIndex } from "./indexing/sweep.ts";
import { resolvers } from "./resolvers.ts";

/** Takes steps while there are any, but no new one after its period, so that workers can stop promptly. */
function stepwise(name: string, everyMs: number, step: () => Promise<boolean> | undefined): Schedule {
  return {
    name,
    everyMs,
    async run() {
      const until = performance.now() + everyMs;
      while ((await step()) && performance.now() < until);
    },
  };
}

export function createSearchDomain(deps: SearchDeps): Domain<Transaction> {
  const stores = createStores(deps);
  const { engine } = stores;
  return {
    name: "search",
    graph: {
      schemaFile: new URL("../schema.graphql", import.meta.url),
      resolvers,
      context: (request) => createContext(stores, request),
    },
    consumers: searchConsumers(stores),
    schedules: [
      stepwise("tidy-search-index", 2000, () => engine.tidy?.()),
      stepwise("catch-up-search-index", 5000, () => catchUp(stores)),
    ],
    rebuild: (progress) => rebuildIndex(stores, progress),
    check: () => checkIndex(stores),
    close: async () => engine.close?.(),
  };
}
