import type { Database, Transaction } from "@hotboard/prisma";
import type { Domain } from "@hotboard/subgraph-kit";

export interface NotificationDeps {
  db: Database;
}

export function createNotificationDomain(_deps: NotificationDeps): Domain<Transaction> {
  return { name: "notification" };
}
