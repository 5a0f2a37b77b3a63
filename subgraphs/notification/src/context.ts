import type { Caches } from "@hotboard/cache";
import type { Database } from "@hotboard/prisma";
import type { Wakeups } from "@hotboard/redis";
import type { SubgraphRequest } from "@hotboard/subgraph-kit";
import { wakeOnCommit } from "./stores/inboxes.ts";
import { unreadCache } from "./stores/unread.ts";

export interface NotificationDeps {
  db: Database;
  caches: Caches;
  wakeups: Wakeups;
}

export function createStores({ db, caches, wakeups }: NotificationDeps) {
  return { db, unread: unreadCache(db, caches), wake: wakeOnCommit(db, wakeups) };
}

export type Stores = ReturnType<typeof createStores>;

export function createContext(stores: Stores, request: SubgraphRequest) {
  return { ...request, stores };
}

export type Context = ReturnType<typeof createContext>;
