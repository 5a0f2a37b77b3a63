import type { ArticleId } from "@hotboard/core";
import { appendEvent, type Queryable, type Transaction } from "@hotboard/prisma";

export interface Views {
  id: string;
  count: number;
  /** How many earn no ranking points. They are part of this or another `count` for the same article. */
  unranked: number;
}

/**
 * Keeps a flush from bringing back a count that the clean-up has just deleted. Locking the articles would do that too,
 * but would hold up the whole site's views behind one long deletion.
 */
const COUNTS_LOCK = "hashtextextended('views.counts', 0)";

/** Adds to each article's total and to this hour's. Views of an article that has since been deleted are dropped. */
export async function addViews(tx: Transaction, views: readonly Views[]): Promise<void> {
  await tx.query(`SELECT pg_advisory_xact_lock_shared(${COUNTS_LOCK})`);
  const rows = await tx.query<{ articleId: ArticleId }>(
    `WITH added AS MATERIALIZED (
       SELECT * FROM (
         SELECT id, sum(count) AS count, sum(unranked) AS unranked
         FROM unnest($1::bigint[], $2::bigint[], $3::bigint[]) v (id, count, unranked) GROUP BY id ORDER BY id
       ) v
       WHERE (SELECT true FROM article.any_article WHERE id = v.id)
     ),
     total AS (
       INSERT INTO views.article_count AS c (article_id, count, unranked) SELECT id, count, unranked FROM added ORDER BY id
       ON CONFLICT (article_id) DO UPDATE SET count = c.count + excluded.count, unranked = c.unranked + excluded.unranked
     ),
     hourly AS (
       INSERT INTO views.article_hour AS h (article_id, hour, count)
       SELECT id, date_trunc('hour', now(), 'UTC'), count - unranked FROM added WHERE count > unranked ORDER BY id
       ON CONFLICT (article_id, hour) DO UPDATE SET count = h.count + excluded.count
     )
     SELECT id AS "articleId" FROM added`,
    [views.map(({ id }) => id), views.map(({ count }) => count), views.map(({ unranked }) => unranked)],
  );
  for (const { articleId } of rows) appendEvent(tx, { type: "article.viewed", articleId });
}

export async function deleteCounts(tx: Transaction, ids: ArticleId[]): Promise<void> {
  await tx.query(`SELECT pg_advisory_xact_lock(${COUNTS_LOCK})`);
  await tx.query("DELETE FROM views.article_count WHERE article_id = ANY($1)", [ids]);
}

export async function pruneHours(db: Queryable): Promise<void> {
  await db.query(
    `DELETE FROM views.article_hour WHERE ctid = ANY(ARRAY(
       SELECT ctid FROM views.article_hour WHERE hour < now() - interval '25 hours' LIMIT 100000 FOR UPDATE SKIP LOCKED
     ))`,
  );
}
