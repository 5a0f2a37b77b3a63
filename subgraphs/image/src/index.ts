import type { Database, Transaction } from "@hotboard/prisma";
import type { Domain } from "@hotboard/subgraph-kit";

export interface ImageDeps {
  db: Database;
}

export function createImageDomain(_deps: ImageDeps): Domain<Transaction> {
  return { name: "image" };
}
