import type { Queryable } from "@hotboard/prisma";

export const HOUR_OF_LIKE = "date_trunc('hour', created_at, 'UTC')";

/** The oldest hour whose count is kept. */
export const FIRST_HOUR = "(date_trunc('hour', now(), 'UTC') - interval '24 hours')";

export async function pruneHours(db: Queryable): Promise<void> {
  await db.query(
    `DELETE FROM likes.article_hour WHERE ctid = ANY(ARRAY(
       SELECT ctid FROM likes.article_hour WHERE hour < ${FIRST_HOUR} LIMIT 50000 FOR UPDATE SKIP LOCKED
     ))`,
  );
}
