import type { Cache, Caches } from "@hotboard/cache";
import type { ArticleId } from "@hotboard/core";
import type { Queryable, Transaction } from "@hotboard/prisma";
import { GRAPHQL_MAX_INT } from "graphql";
import type { Kind } from "../kinds.ts";

export function countCache(db: Queryable, caches: Caches, kind: Kind): Cache<string, number> {
  const statement = `SELECT ${kind}_id AS id, least(count, ${GRAPHQL_MAX_INT})::int AS count
    FROM likes.${kind}_count WHERE ${kind}_id = ANY($1)`;
  return caches({
    name: `${kind}-like-count`,
    lifetime: "volatile",
    shared: true,
    maxMegabytes: 4,
    async load(ids) {
      const counts = new Map(ids.map((id) => [id, 0]));
      for (const { id, count } of await db.query<{ id: string; count: number }>(statement, [ids]))
        counts.set(id, count);
      return counts;
    },
  });
}

/**
 * The tail of a statement whose `target (id, article_id)` names counters: it makes the missing ones and locks them all.
 * Likes change only under their counter's lock, which every writer takes in id order.
 */
export function lockingCounters(kind: Kind): string {
  const [columns, values] = kind === "article" ? ["article_id", "id"] : ["comment_id, article_id", "id, article_id"];
  return `INSERT INTO likes.${kind}_count (${columns}, count) SELECT ${values}, 0 FROM target ORDER BY id
          ON CONFLICT (${kind}_id) DO UPDATE SET count = 0 WHERE false`;
}

const LIVE_TARGETS: Record<Kind, string> = {
  article: "SELECT id, id AS article_id FROM article.live_article WHERE id = ANY($1) ORDER BY id FOR KEY SHARE",
  // The inner query runs first, so articles are locked before comments.
  comment: `SELECT id, article_id FROM comment.live_comment
            WHERE id = ANY($1) AND (SELECT count(*) FROM (
              SELECT FROM article.live_article
              WHERE id = ANY(ARRAY(SELECT article_id FROM comment.any_comment WHERE id = ANY($1)))
              ORDER BY id FOR KEY SHARE
            ) held) > 0
            ORDER BY id FOR SHARE`,
};

/** Holds these targets against deletion, and locks their counters. Returns the article of each one that is live. */
export async function lockLiveTargets(tx: Transaction, kind: Kind, ids: string[]): Promise<Map<string, ArticleId>> {
  const rows = await tx.query<{ id: string; articleId: ArticleId }>(
    `WITH target AS MATERIALIZED (${LIVE_TARGETS[kind]}), counter AS (${lockingCounters(kind)})
     SELECT id, article_id AS "articleId" FROM target`,
    [ids],
  );
  return new Map(rows.map(({ id, articleId }) => [id, articleId]));
}
