import type { Database, Transaction } from "@hotboard/prisma";
import type { Domain } from "@hotboard/subgraph-kit";

export interface ViewDeps {
  db: Database;
}

export function createViewDomain(_deps: ViewDeps): Domain<Transaction> {
  return { name: "view" };
}
