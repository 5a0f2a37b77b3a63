import type { Database, Transaction } from "@hotboard/prisma";
import type { Domain } from "@hotboard/subgraph-kit";

export interface ModerationDeps {
  db: Database;
}

export function createModerationDomain(_deps: ModerationDeps): Domain<Transaction> {
  return { name: "moderation" };
}
