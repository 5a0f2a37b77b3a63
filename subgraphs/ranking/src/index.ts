import type { Transaction } from "@hotboard/prisma";
import type { Domain } from "@hotboard/subgraph-kit";
import { checkRankings } from "./actions/check.ts";
import { rankingConsumers } from "./actions/consume.ts";
import { keepSets, maintain } from "./actions/maintain.ts";
import { rebuildScores } from "./actions/sweep.ts";
import { createContext, createStores, type RankingDeps } from "./context.ts";
import { resolvers } from "./resolvers.ts";

export function createRankingDomain(deps: RankingDeps): Domain<Transaction> {
  const stores = createStores(deps);
  return {
    name: "ranking",
    graph: {
      schemaFile: new URL("../schema.graphql", import.meta.url),
      resolvers,
      context: (request) => createContext(stores, request),
    },
    consumers: rankingConsumers(stores),
    schedules: [{ name: "maintain-rankings", everyMs: 2000, run: () => maintain(stores) }],
    refillRedis: () => keepSets(stores),
    async rebuild(progress) {
      await rebuildScores(stores, progress);
      await keepSets(stores, { afresh: true });
    },
    check: () => checkRankings(stores),
  };
}
