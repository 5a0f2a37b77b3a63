import type { Database, Transaction } from "@hotboard/prisma";
import type { Domain } from "@hotboard/subgraph-kit";

export interface RankingDeps {
  db: Database;
}

export function createRankingDomain(_deps: RankingDeps): Domain<Transaction> {
  return { name: "ranking" };
}
