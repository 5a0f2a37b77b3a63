import type { Caches } from "@hotboard/cache";
import type { Committer } from "@hotboard/core";
import type { Database } from "@hotboard/prisma";
import type { Wakeups } from "@hotboard/redis";
import { loaderOf, type SubgraphRequest } from "@hotboard/subgraph-kit";
import { likeSaver } from "./actions/set-like.ts";
import { perKind } from "./kinds.ts";
import { countCache } from "./stores/counts.ts";
import { selectLiked } from "./stores/viewer-likes.ts";

export interface LikeDeps {
  db: Database;
  caches: Caches;
  committer: Committer;
  wakeups: Wakeups;
}

export function createStores({ db, caches, committer, wakeups }: LikeDeps) {
  return {
    db,
    counts: perKind((kind) => countCache(db, caches, kind)),
    saveLike: perKind((kind) => likeSaver({ db, committer, wakeups }, kind)),
    // Reads are grouped as writes are. A statement starts after all who share it have asked, so each sees their own likes.
    liked: perKind((kind) => committer(selectLiked(db, kind))),
  };
}

export type Stores = ReturnType<typeof createStores>;

export function createContext(stores: Stores, request: SubgraphRequest) {
  const { viewer, scope } = request;
  return {
    ...request,
    stores,
    count: perKind((kind) => loaderOf(stores.counts[kind], scope)),
    hasLiked:
      viewer &&
      perKind((kind) =>
        loaderOf({ getMany: (ids: readonly string[]) => stores.liked[kind]({ userId: viewer.id, ids }) }, scope),
      ),
  };
}

export type Context = ReturnType<typeof createContext>;
