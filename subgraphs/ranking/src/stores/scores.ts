import type { ArticleId } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";
import { currentHour } from "../calendar.ts";
import type { Formula, Tally } from "../formula.ts";
import type { Score } from "../lists.ts";

export const RISING_HOURS = 24;

/**
 * The tallies of those that are live. The inner `OFFSET 0` hides the time from the planner: when a quiet site turns
 * busy, old statistics would have it walk every recent row, by time, for each article.
 */
export function selectTallies(db: Queryable, ids: ArticleId[], { weights }: Formula): Promise<Tally[]> {
  return db.query(
    `SELECT id, board_id AS "boardId", round(date_part('epoch', created_at) * 1000) AS "createdMs",
       $2 * likes + $3 * commenters + $4 * views AS points,
       coalesce(recent.points, 0) AS rising,
       floor(date_part('epoch', recent.oldest) / 3600) + ${RISING_HOURS} AS "risingUntil"
     FROM (
       SELECT id, board_id, created_at,
         coalesce((SELECT count FROM likes.article_total WHERE article_id = a.id), 0) AS likes,
         coalesce((SELECT commenter_count FROM comment.article_total WHERE article_id = a.id), 0) AS commenters,
         coalesce((SELECT ranked FROM views.article_total WHERE article_id = a.id), 0) AS views
       FROM article.live_article a WHERE id = ANY($1) OFFSET 0
     ) a, LATERAL (
       SELECT sum(points) AS points, min(at) AS oldest FROM (
         SELECT $2::float8 * count, hour FROM likes.article_hourly
         WHERE $2 * likes > 0 AND article_id = a.id
         UNION ALL
         SELECT $3::float8, first_at FROM comment.article_commenter
         WHERE $3 * commenters > 0 AND article_id = a.id
         UNION ALL
         SELECT $4::float8 * count, hour FROM views.article_hourly
         WHERE $4 * views > 0 AND article_id = a.id
         OFFSET 0
       ) earned (points, at) WHERE at >= $5
     ) recent`,
    [ids, weights.like, weights.commenter, weights.view, risingSince()],
  );
}

export function risingSince(): Date {
  return new Date((currentHour() - RISING_HOURS + 1) * 3_600_000);
}

export function selectScores(db: Queryable, ids: ArticleId[]): Promise<Score[]> {
  return db.query(
    `SELECT article_id AS id, board_id AS "boardId", day, points, trend, rising, rising_until AS "risingUntil"
     FROM ranking.score WHERE article_id = ANY($1)`,
    [ids],
  );
}

export async function saveScores(db: Queryable, scores: Score[], gone: ArticleId[]): Promise<void> {
  await db.query(
    `WITH dropped AS (DELETE FROM ranking.score WHERE article_id = ANY($2))
     INSERT INTO ranking.score (article_id, board_id, day, points, trend, rising, rising_until)
     SELECT * FROM json_to_recordset($1)
       AS score (id bigint, "boardId" bigint, day int, points float8, trend float8, rising float8, "risingUntil" int)
     ON CONFLICT (article_id) DO UPDATE SET board_id = excluded.board_id, day = excluded.day, points = excluded.points,
       trend = excluded.trend, rising = excluded.rising, rising_until = excluded.rising_until`,
    [JSON.stringify(scores), gone],
  );
}

/** Articles that hold rising points from an hour which no longer counts. */
export async function selectLapsed(db: Queryable, limit: number): Promise<ArticleId[]> {
  const rows = await db.query<{ id: ArticleId }>(
    "SELECT article_id AS id FROM ranking.score WHERE rising_until <= $1 ORDER BY rising_until LIMIT $2",
    [currentHour(), limit],
  );
  return rows.map(({ id }) => id);
}

/** The next ids down that have an article, a score or both. */
export async function selectIdsBefore(db: Queryable, before: string, limit: number): Promise<ArticleId[]> {
  const rows = await db.query<{ id: ArticleId }>(
    `(SELECT id FROM article.live_article WHERE id < $1 ORDER BY id DESC LIMIT $2)
     UNION (SELECT article_id FROM ranking.score WHERE article_id < $1 ORDER BY article_id DESC LIMIT $2)
     ORDER BY id DESC LIMIT $2`,
    [before, limit],
  );
  return rows.map(({ id }) => id);
}
