import type { ArticleId } from "@hotboard/core";
import { appendEvent, type Queryable, type Transaction } from "@hotboard/prisma";
import { BEFORE_ALL_IDS } from "@hotboard/subgraph-kit";
import type { Kind } from "../kinds.ts";
import { FIRST_HOUR, HOUR_OF_LIKE } from "./hours.ts";
import { lockingCounters } from "./locks.ts";

const COUNTERS_PER_STRETCH = 2000;
const LIKES_PER_STRETCH = 20_000;

export interface Stretch {
  /** The targets whose counters differ from their likes. */
  drifted: string[];
  /** Where the next stretch starts; null after the last. */
  next: string | null;
}

const HOURLY_DRIFT = `UNION SELECT article_id FROM (
    SELECT article_id, ${HOUR_OF_LIKE} AS hour, 1 AS count FROM likes.article_like
    WHERE article_id > $1 AND article_id <= $2 AND created_at >= ${FIRST_HOUR}
    UNION ALL
    SELECT article_id, hour, -count FROM likes.article_hour
    WHERE article_id > $1 AND article_id <= $2 AND hour >= ${FIRST_HOUR}
  ) entry GROUP BY article_id, hour HAVING sum(count) <> 0`;

/** Compares the next counters with their rows. It locks nothing: one statement sees both at the same moment. */
export async function inspectStretch(db: Queryable, kind: Kind, after: string): Promise<Stretch> {
  const [end] = await db.query<{ id: string | null }>(
    `SELECT least(
       (SELECT ${kind}_id FROM likes.${kind}_count WHERE ${kind}_id > $1 ORDER BY 1 OFFSET ${COUNTERS_PER_STRETCH} LIMIT 1),
       (SELECT ${kind}_id FROM likes.${kind}_like WHERE ${kind}_id > $1 ORDER BY 1 OFFSET ${LIKES_PER_STRETCH} LIMIT 1)
     ) AS id`,
    [after],
  );
  const next = end!.id;
  const rows = await db.query<{ id: string }>(
    `SELECT id FROM (
       SELECT ${kind}_id AS id, 1 AS count FROM likes.${kind}_like WHERE ${kind}_id > $1 AND ${kind}_id <= $2
       UNION ALL
       SELECT ${kind}_id, imported - count FROM likes.${kind}_count WHERE ${kind}_id > $1 AND ${kind}_id <= $2
     ) entry GROUP BY id HAVING sum(count) <> 0
     ${kind === "article" ? HOURLY_DRIFT : ""}`,
    [after, next ?? BEFORE_ALL_IDS],
  );
  return { drifted: rows.map(({ id }) => id), next };
}

const TARGETS: Record<Kind, string> = {
  article: "SELECT id FROM unnest($1::bigint[]) id",
  comment: "SELECT id, article_id FROM comment.any_comment WHERE id = ANY($1)",
};

/** Sets these counters from their rows. */
export async function recount(tx: Transaction, kind: Kind, ids: string[]): Promise<void> {
  await tx.query(`WITH target AS (${TARGETS[kind]}) ${lockingCounters(kind)}`, [ids]);
  await tx.query(
    `UPDATE likes.${kind}_count c
     SET count = imported + (SELECT count(*) FROM likes.${kind}_like WHERE ${kind}_id = c.${kind}_id)
     WHERE ${kind}_id = ANY($1)`,
    [ids],
  );
  if (kind === "comment") return;
  await tx.query("DELETE FROM likes.article_hour WHERE article_id = ANY($1)", [ids]);
  await tx.query(
    `INSERT INTO likes.article_hour (article_id, hour, count)
     SELECT article_id, ${HOUR_OF_LIKE}, count(*) FROM likes.article_like
     WHERE article_id = ANY($1) AND created_at >= ${FIRST_HOUR} GROUP BY 1, 2`,
    [ids],
  );
  for (const id of ids) appendEvent(tx, { type: "article.liked", articleId: id as ArticleId });
}
