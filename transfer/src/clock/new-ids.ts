import type { Queryable, Transaction } from "@hotboard/prisma";

/** A smaller error is over before anyone could mend it. */
export const FUTURE = "(now() + interval '5 minutes')";

const firstIdAt = (time: string): string => `((date_part('epoch', ${time}) * 1000)::bigint << 20)`;

export const FIRST_FUTURE_ID = firstIdAt(FUTURE);

/** The low bits of an id. */
const SEQUENCE = 2 ** 20 - 1;

const postIds = (where: string): string =>
  `(SELECT id FROM article.article WHERE ${where}) UNION (SELECT id FROM comment.comment WHERE ${where})`;

export async function countFuturePosts(db: Queryable): Promise<number> {
  const [row] = await db.query<{ count: number }>(
    `SELECT count(*)::int FROM (${postIds(`id >= ${FIRST_FUTURE_ID}`)}) post`,
  );
  return row!.count;
}

/**
 * Fills the temporary table `renumbered` with a new id for each post that is dated in the future.
 *
 * Its true time is lost, but not its turn: an id ends in a number from one sequence, whatever the clock says. `age` is
 * how many ids have been issued since. So a post is dated just before the first rightly dated post that followed it,
 * or now if none has, and it keeps its number, which keeps such posts in order among themselves.
 */
export async function planNewIds(tx: Transaction): Promise<void> {
  await tx.client.query(
    `CREATE TEMPORARY TABLE renumbered (id bigint PRIMARY KEY, new_id bigint NOT NULL) ON COMMIT DROP;
     WITH future AS (${postIds(`id >= ${FIRST_FUTURE_ID}`)}),
     past AS (${postIds(`id < ${firstIdAt("clock_timestamp()")} ORDER BY id DESC LIMIT ${SEQUENCE}`)}),
     issued AS MATERIALIZED (SELECT core.next_id() AS newest),
     aged AS (
       SELECT id, (newest - id) & ${SEQUENCE} AS age, true AS misdated FROM future, issued
       UNION ALL
       -- The running maximum keeps an older post from passing as recent once the sequence has gone round.
       SELECT id, max((newest - id) & ${SEQUENCE}) OVER (ORDER BY id DESC), false FROM past, issued
     ),
     placed AS (
       SELECT id, misdated, min(id) FILTER (WHERE NOT misdated) OVER (ORDER BY age, misdated DESC) AS successor FROM aged
     )
     INSERT INTO renumbered
     SELECT id,
       ((coalesce(successor, newest) >> 20) - row_number() OVER (PARTITION BY id & ${SEQUENCE} ORDER BY id DESC)) << 20
         | (id & ${SEQUENCE})
     FROM placed, issued WHERE misdated;
     ANALYZE renumbered`,
  );
}
