import type { Cache, Caches } from "@hotboard/cache";
import { tagKind } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";
import { GRAPHQL_MAX_INT } from "graphql";
import type { Kind } from "../kinds.ts";

export function countCache(db: Queryable, caches: Caches, kind: Kind): Cache<string, number> {
  const statement = `SELECT ${kind}_id AS id, least(count, ${GRAPHQL_MAX_INT})::int AS count
    FROM likes.${kind}_count WHERE ${kind}_id = ANY($1)`;
  const tagOf = tagKind(`${kind}-likes`);
  return caches({
    name: `${kind}-like-count`,
    tags: (id) => [tagOf(id)],
    maxMegabytes: 4,
    async load(ids) {
      const counts = new Map(ids.map((id) => [id, 0]));
      for (const { id, count } of await db.query<{ id: string; count: number }>(statement, [ids]))
        counts.set(id, count);
      return counts;
    },
  });
}
