import { appendEventsFrom, type Queryable, type Transaction } from "@hotboard/prisma";
import { FUTURE } from "./new-ids.ts";

const HOURLY = ["likes.article_hour", "views.article_hour"];

/** Times that readers see, or that order a list. */
const TIMES = {
  "article.article": ["edited_at", "removed_at"],
  "comment.comment": ["edited_at", "removed_at"],
  "likes.article_like": ["created_at"],
};

export async function countFutureHours(db: Queryable): Promise<number> {
  const counts = HOURLY.map((table) => `(SELECT count(*) FROM ${table} WHERE hour > ${FUTURE})`);
  const [row] = await db.query<{ count: number }>(`SELECT (${counts.join(" + ")})::int AS count`);
  return row!.count;
}

/** What is dated in the future happened no later than now. Its hourly counts would stay in RISING until that date. */
export async function bringTimesBack(tx: Transaction): Promise<void> {
  for (const [table, columns] of Object.entries(TIMES)) {
    for (const column of columns) {
      // A like belongs to the hourly count that it was added to, and must move with it.
      const time = table.startsWith("likes.") ? `date_trunc('hour', ${column}, 'UTC')` : column;
      await tx.client.query(`UPDATE ${table} SET ${column} = now() WHERE ${time} > ${FUTURE}`);
    }
  }
  for (const table of HOURLY) {
    const future = `FROM ${table} WHERE hour > ${FUTURE}`;
    await appendEventsFrom(
      tx,
      "article.viewed",
      `SELECT DISTINCT article_id, NULL::bigint AS comment_id ${future}`,
      [],
    );
    await tx.query(
      `WITH moved AS (DELETE ${future} RETURNING article_id, count)
       INSERT INTO ${table} AS h (article_id, hour, count)
       SELECT article_id, date_trunc('hour', now(), 'UTC'), sum(count) FROM moved GROUP BY 1
       ON CONFLICT (article_id, hour) DO UPDATE SET count = h.count + excluded.count`,
    );
  }
}
