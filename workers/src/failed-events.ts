import { type DomainEvent, isOutage, type Log } from "@hotboard/core";
import type { Database, Queryable, Transaction } from "@hotboard/prisma";
import type { Consumer } from "@hotboard/subgraph-kit";

/** The wait after each failure. An event that fails once more is set aside. */
const RETRY_AFTER_SECONDS = [1, 5, 30, 300];
/** A turn of retries is short, because the consumer's new events wait for it. */
const RETRIES_PER_TURN = 100;

export type SetAsideEvent = DomainEvent & {
  id: string;
  consumer: string;
  attempts: number;
  error: string;
  createdAt: string;
};

const EVENT = `type, article_id AS "articleId", comment_id AS "commentId", audit_id AS "auditId"`;

/** Takes an event that failed alone out of the others' way. */
export async function moveToFailed(
  db: Queryable,
  consumer: string,
  id: string,
  err: unknown,
  log?: Log,
): Promise<void> {
  await db.query(
    `WITH failed AS (DELETE FROM core.outbox WHERE consumer = $1 AND id = $2 RETURNING *)
     INSERT INTO core.failed_event (id, consumer, type, article_id, comment_id, audit_id, created_at, attempts, error, retry_at)
     SELECT id, consumer, type, article_id, comment_id, audit_id, created_at, 1, $3, now() + make_interval(secs => $4)
     FROM failed`,
    [consumer, id, describe(err), RETRY_AFTER_SECONDS[0]],
  );
  log?.warn({ err, consumer, event: id }, "an event failed and will be retried");
}

/** Tries a consumer's failed events whose wait is over, one at a time. */
export async function retryDueEvents(db: Database, consumer: Consumer<Transaction>, log: Log): Promise<void> {
  for (let turn = 0; turn < RETRIES_PER_TURN; turn++) {
    let due: (DomainEvent & { id: string; attempts: number }) | undefined;
    try {
      await db.transaction(async (tx) => {
        [due] = await tx.query<typeof due>(
          `DELETE FROM core.failed_event WHERE id = (
             SELECT id FROM core.failed_event WHERE consumer = $1 AND retry_at <= now() ORDER BY retry_at LIMIT 1
             FOR UPDATE SKIP LOCKED
           )
           RETURNING id, attempts, ${EVENT}`,
          [consumer.name],
        );
        if (!due) return;
        const { id, attempts, ...event } = due;
        await consumer.handle([event], tx);
      });
      if (!due) return;
    } catch (err) {
      if (!due || isOutage(err)) throw err;
      const waitSeconds = RETRY_AFTER_SECONDS[due.attempts] ?? null;
      await db.query(
        "UPDATE core.failed_event SET attempts = $2, error = $3, retry_at = now() + make_interval(secs => $4) WHERE id = $1",
        [due.id, due.attempts + 1, describe(err), waitSeconds],
      );
      if (waitSeconds === null) log.error({ err, consumer: consumer.name, event: due.id }, "an event was set aside");
    }
  }
}

/** Oldest first. */
export function listSetAsideEvents(db: Queryable, first = 100): Promise<SetAsideEvent[]> {
  return db.query(
    `SELECT id, consumer, ${EVENT}, attempts, error, core.iso(created_at) AS "createdAt"
     FROM core.failed_event WHERE retry_at IS NULL ORDER BY id LIMIT $1`,
    [first],
  );
}

/** Gives every event that is set aside one more attempt, at the workers' next sweep. Returns how many there were. */
export async function retrySetAsideEvents(db: Queryable): Promise<number> {
  const [retried] = await db.query<{ count: number }>(
    `WITH retried AS (UPDATE core.failed_event SET retry_at = now() WHERE retry_at IS NULL RETURNING 1)
     SELECT count(*)::int FROM retried`,
  );
  return retried!.count;
}

/** Short, and free of what PostgreSQL's text cannot hold. */
function describe(error: unknown): string {
  return String(error).slice(0, 1000).replaceAll("\0", "");
}
