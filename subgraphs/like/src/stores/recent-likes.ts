import type { Cache, Caches } from "@hotboard/cache";
import { compareIds, tagKind, type UserId } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";
import { type Kind, KINDS } from "../kinds.ts";

/** Of each kind. Readers are mostly on new posts, so the highest ids answer nearly every page. */
const KEPT = 200;

/** The newest things of each kind that a user has liked, highest id first. */
export type RecentLikes = Record<Kind, string[]>;

const likesBy = tagKind<UserId>("likes-by");

const newest = (kind: Kind): string => `ARRAY(
  SELECT ${kind}_id FROM likes.${kind}_like WHERE user_id >= u.id AND user_id <= u.id
  ORDER BY user_id DESC, ${kind}_id DESC LIMIT ${KEPT}
) AS ${kind}`;

export function recentLikesCache(db: Queryable, caches: Caches): Cache<UserId, RecentLikes> {
  return caches({
    name: "recent-likes",
    maxMegabytes: 24,
    tags: (id) => [likesBy(id)],
    async load(ids) {
      const rows = await db.query<RecentLikes & { id: UserId }>(
        `SELECT id, ${KINDS.map(newest).join()} FROM unnest($1::bigint[]) u (id)`,
        [ids],
      );
      return new Map(rows.map(({ id, ...likes }) => [id, likes]));
    },
  });
}

/** Undefined for an id that is older than all of a full list. */
export function isAmong(liked: string[], id: string): boolean | undefined {
  let [low, high] = [0, liked.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const order = compareIds(liked[middle]!, id);
    if (order === 0) return true;
    if (order > 0) low = middle + 1;
    else high = middle;
  }
  return low === KEPT ? undefined : false;
}
