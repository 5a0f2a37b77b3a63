import type { Caches } from "@hotboard/cache";
import type { Committer, ReadScope, UserId } from "@hotboard/core";
import type { Database } from "@hotboard/prisma";
import type { Wakeups } from "@hotboard/redis";
import { loaderOf, type SubgraphRequest } from "@hotboard/subgraph-kit";
import { likeSaver } from "./actions/set-like.ts";
import { type Kind, perKind } from "./kinds.ts";
import { countCache } from "./stores/counts.ts";
import { isAmong, type RecentLikes, recentLikesCache } from "./stores/recent-likes.ts";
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
    recentLikes: recentLikesCache(db, caches),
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
    hasLiked: viewer && likesOf(stores, viewer.id, scope),
  };
}

function likesOf(
  stores: Stores,
  userId: UserId,
  scope: ReadScope,
): (kind: Kind, id: string) => boolean | Promise<boolean> {
  const recent = loaderOf(stores.recentLikes, scope);
  const older = perKind((kind) =>
    loaderOf({ getMany: (ids: readonly string[]) => stores.liked[kind]({ userId, ids }) }, scope),
  );
  // A page asks for dozens in one go. The next write of the same fetch must not find this.
  let likes: ReturnType<typeof recent.load> | undefined;
  return (kind, id) => {
    const answer = (loaded: RecentLikes | null): boolean | Promise<boolean> =>
      isAmong(loaded![kind], id) ?? older[kind].load(id);
    if (likes === undefined) {
      likes = recent.load(userId);
      queueMicrotask(() => (likes = undefined));
    }
    return likes instanceof Promise ? likes.then(answer) : answer(likes);
  };
}

export type Context = ReturnType<typeof createContext>;
