import type { Cache, Caches } from "@hotboard/cache";
import { type ArticleId, tags } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";
import { byId } from "@hotboard/subgraph-kit";

export interface ThreadTotals {
  commentCount: number;
  changeCount: number;
}

/** An article that was never commented on has no row. */
export const totalsColumns = (thread: string): string =>
  `coalesce(${thread}.comment_count, 0) AS "commentCount", coalesce(${thread}.change_count, 0) AS "changeCount"`;

export function totalsCache(db: Queryable, caches: Caches): Cache<ArticleId, ThreadTotals> {
  return caches<ArticleId, ThreadTotals>({
    name: "comment-totals",
    maxMegabytes: 4,
    tags: (id) => [tags.comments(id)],
    load: async (ids) =>
      byId(
        await db.query<ThreadTotals & { id: ArticleId }>(
          `SELECT t.article_id AS id, ${totalsColumns("t")} FROM comment.thread t WHERE t.article_id = ANY($1)`,
          [ids],
        ),
      ),
  });
}
