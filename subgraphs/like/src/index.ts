import type { Database, Transaction } from "@hotboard/prisma";
import type { Domain } from "@hotboard/subgraph-kit";

export interface LikeDeps {
  db: Database;
}

export function createLikeDomain(_deps: LikeDeps): Domain<Transaction> {
  return { name: "like" };
}
