import type { Caches, ChangeFeed } from "@hotboard/cache";
import type { Log, Settings, Site } from "@hotboard/core";
import type { Database, Transaction } from "@hotboard/prisma";
import type { RateLimits } from "@hotboard/redis";
import { type EraseUser, loaderOf, type SubgraphRequest } from "@hotboard/subgraph-kit";
import { limitGuessing } from "./passwords/guessing.ts";
import { sessionCache } from "./stores/sessions.ts";
import { userCache, userIdCache } from "./stores/users.ts";

export interface AccountDeps {
  db: Database;
  caches: Caches;
  changes: ChangeFeed;
  rateLimits: RateLimits;
  settings: Settings;
  site: Site;
  log: Log;
}

export function createStores(
  { db, caches, rateLimits, settings, site }: AccountDeps,
  erasers: EraseUser<Transaction>[],
) {
  return {
    db,
    settings,
    site,
    erasers,
    users: userCache(db, caches),
    userIds: userIdCache(db, caches),
    sessions: sessionCache(db, caches),
    guess: limitGuessing(rateLimits, site.secret),
  };
}

export type Stores = ReturnType<typeof createStores>;

export function createContext(stores: Stores, request: SubgraphRequest) {
  return { ...request, stores, user: loaderOf(stores.users, request.scope) };
}

export type Context = ReturnType<typeof createContext>;
