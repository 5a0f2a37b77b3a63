import type { Database, Transaction } from "@hotboard/prisma";
import type { Domain } from "@hotboard/subgraph-kit";

export interface SearchDeps {
  db: Database;
}

export function createSearchDomain(_deps: SearchDeps): Domain<Transaction> {
  return {
    name: "search",
    graph: { schemaFile: new URL("../schema.graphql", import.meta.url), resolvers: {}, context: (request) => request },
  };
}
