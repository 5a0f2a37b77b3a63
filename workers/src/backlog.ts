import type { Queryable } from "@hotboard/prisma";

export interface Backlog {
  consumer: string;
  /** Events in the outbox. */
  waiting: number;
  /** The age of the oldest of them; 0 when there is none. */
  oldestSeconds: number;
  /** Events that failed and will be tried again. */
  retrying: number;
  /** Events that kept failing, and wait for an operator. */
  setAside: number;
}

/** How far behind each of these consumers is, and any other that has events. It reads the whole outbox. */
export function readBacklog(db: Queryable, consumers: readonly string[] = []): Promise<Backlog[]> {
  return db.query(
    `SELECT consumer, coalesce(waiting, 0) AS waiting, greatest(age, 0) AS "oldestSeconds",
            coalesce(retrying, 0) AS retrying, coalesce(failed - retrying, 0) AS "setAside"
     FROM unnest($1::text[]) consumer
     FULL JOIN (
       SELECT consumer, count(*)::int AS waiting, date_part('epoch', now() - min(created_at)) AS age
       FROM core.outbox GROUP BY consumer
     ) outbox USING (consumer)
     FULL JOIN (
       SELECT consumer, count(*)::int AS failed, count(retry_at)::int AS retrying
       FROM core.failed_event GROUP BY consumer
     ) failures USING (consumer)
     ORDER BY consumer`,
    [consumers],
  );
}
