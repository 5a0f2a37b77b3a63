import type { Database } from "@hotboard/prisma";
import type { Wakeups } from "@hotboard/redis";
import type { SubgraphRequest } from "@hotboard/subgraph-kit";
import { wakeOnCommit } from "./stores/inboxes.ts";

export interface NotificationDeps {
  db: Database;
  wakeups: Wakeups;
}

export function createStores({ db, wakeups }: NotificationDeps) {
  return { db, wake: wakeOnCommit(db, wakeups) };
}

export type Stores = ReturnType<typeof createStores>;

export function createContext(stores: Stores, request: SubgraphRequest) {
  return { ...request, stores };
}

export type Context = ReturnType<typeof createContext>;
