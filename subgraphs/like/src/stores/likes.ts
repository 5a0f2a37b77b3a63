import type { ArticleId, UserId } from "@hotboard/core";
import { appendEvent, type Transaction } from "@hotboard/prisma";
import type { Kind } from "../kinds.ts";
import { FIRST_HOUR, HOUR_OF_LIKE } from "./hours.ts";

export interface Intent {
  id: string;
  userId: UserId;
  sessionId?: string;
  liked: boolean;
}

export const keyOf = ({ userId, id }: Intent): string => `${userId} ${id}`;

const COUNT_BY_HOUR = `, hourly AS (
  INSERT INTO likes.article_hour AS h (article_id, hour, count)
  SELECT id, ${HOUR_OF_LIKE}, sum(delta) FROM changed WHERE created_at >= ${FIRST_HOUR} GROUP BY 1, 2
  ON CONFLICT (article_id, hour) DO UPDATE SET count = h.count + excluded.count
)`;

/**
 * Writes at most one intent per user and target, with one update of each counter, which the caller has locked.
 * Returns the targets on which a like changed, each with its article.
 */
export async function writeIntents(tx: Transaction, kind: Kind, intents: Intent[]): Promise<Map<string, ArticleId>> {
  const rows = await tx.query<{ id: string; articleId: ArticleId }>(
    `WITH intent AS (SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::boolean[]) i (id, user_id, liked)),
     added AS (
       INSERT INTO likes.${kind}_like (${kind}_id, user_id) SELECT id, user_id FROM intent WHERE liked
       ON CONFLICT DO NOTHING RETURNING ${kind}_id AS id, created_at, 1 AS delta
     ),
     dropped AS (
       DELETE FROM likes.${kind}_like WHERE ctid = ANY(ARRAY(
         SELECT (SELECT ctid FROM likes.${kind}_like WHERE user_id = i.user_id AND ${kind}_id = i.id)
         FROM intent i WHERE NOT liked
       ))
       RETURNING ${kind}_id AS id, created_at, -1 AS delta
     ),
     changed AS (TABLE added UNION ALL TABLE dropped)
     ${kind === "article" ? COUNT_BY_HOUR : ""}
     UPDATE likes.${kind}_count SET count = count + total.delta
     FROM (SELECT id, sum(delta) AS delta FROM changed GROUP BY id) total
     WHERE ${kind}_id = total.id RETURNING total.id, article_id AS "articleId"`,
    [intents.map(({ id }) => id), intents.map(({ userId }) => userId), intents.map(({ liked }) => liked)],
  );
  if (kind === "article") for (const { articleId } of rows) appendEvent(tx, { type: "article.liked", articleId });
  return new Map(rows.map(({ id, articleId }) => [id, articleId]));
}
