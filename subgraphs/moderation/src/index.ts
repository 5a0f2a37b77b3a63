import type { Transaction } from "@hotboard/prisma";
import type { Domain } from "@hotboard/subgraph-kit";
import { eraseUser } from "./actions/erase-user.ts";
import { createContext, createStores, type ModerationDeps } from "./context.ts";
import { resolvers } from "./resolvers.ts";

export function createModerationDomain(deps: ModerationDeps): Domain<Transaction> {
  const stores = createStores(deps);
  return {
    name: "moderation",
    graph: {
      schemaFile: new URL("../schema.graphql", import.meta.url),
      resolvers,
      context: (request) => createContext(stores, request),
    },
    eraseUser,
  };
}
