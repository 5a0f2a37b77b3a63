import type { DomainEvent, EventType } from "@hotboard/core";
import type { Transaction } from "./transaction.ts";

/** The event is committed with the transaction or not at all. */
export function appendEvent(tx: Transaction, event: DomainEvent): void {
  tx.announcements.events.push(event);
}

/**
 * Appends an event for each row of a statement, without bringing the rows into Node.
 * The statement may also write, and must return `article_id` and `comment_id` (a null `bigint` for an article).
 */
export async function appendEventsFrom(
  tx: Transaction,
  type: EventType,
  statement: string,
  values: unknown[],
): Promise<void> {
  const consumers = tx.consumersOf(type);
  await tx.query(
    `WITH subject AS (${statement})
     INSERT INTO core.outbox (consumer, type, article_id, comment_id)
     SELECT consumer, $${values.length + 1}, article_id, comment_id
     FROM subject, unnest($${values.length + 2}::text[]) consumer`,
    [...values, type, consumers],
  );
  for (const consumer of consumers) tx.announcements.consumers.add(consumer);
}

export async function writeEvents(tx: Transaction): Promise<void> {
  const rows = tx.announcements.events.flatMap((event) =>
    tx.consumersOf(event.type).map((consumer) => ({ consumer, ...event })),
  );
  if (rows.length === 0) return;
  await tx.query(
    `INSERT INTO core.outbox (consumer, type, article_id, comment_id, audit_id)
     SELECT * FROM json_to_recordset($1)
       AS event (consumer text, type text, "articleId" bigint, "commentId" bigint, "auditId" bigint)`,
    [JSON.stringify(rows)],
  );
  for (const { consumer } of rows) tx.announcements.consumers.add(consumer);
}
