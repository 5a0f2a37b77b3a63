import type { Database } from "@hotboard/prisma";
import { loaderOf, type SubgraphRequest } from "@hotboard/subgraph-kit";
import { selectTargets, type TargetKey } from "./stores/targets.ts";

export interface ModerationDeps {
  db: Database;
}

/** Nothing is cached: few people read these lists, and they must see each other's work at once. */
export function createStores({ db }: ModerationDeps) {
  return { db, targets: { getMany: (keys: readonly TargetKey[]) => selectTargets(db, keys) } };
}

export type Stores = ReturnType<typeof createStores>;

export function createContext(stores: Stores, request: SubgraphRequest) {
  return { ...request, stores, target: loaderOf(stores.targets, request.scope) };
}

export type Context = ReturnType<typeof createContext>;
