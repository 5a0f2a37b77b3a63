import { type DomainEvent, type EventType, requestIds } from "@hotboard/core";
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
  const last = values.length;
  const [subjects] = await tx.query<{ count: number }>(
    `WITH subject AS (${statement}), appended AS (
       INSERT INTO core.outbox (consumer, type, article_id, comment_id, request_ids)
       SELECT consumer, $${last + 1}, article_id, comment_id, CASE n WHEN 1 THEN $${last + 3}::text END
       FROM (SELECT article_id, comment_id, row_number() OVER () AS n FROM subject) numbered,
            unnest($${last + 2}::text[]) consumer
     )
     SELECT count(*)::int FROM subject`,
    [...values, type, consumers, requestIdsText()],
  );
  for (const consumer of consumers) noteEvents(tx, consumer, subjects!.count);
}

/** For a consumer that has met a locked row: these events come back at a later sweep, and count as no failure. */
export async function postponeEvents(tx: Transaction, consumer: string, events: DomainEvent[]): Promise<void> {
  if (events.length === 0) return;
  await tx.query(
    `INSERT INTO core.failed_event (id, consumer, type, article_id, comment_id, audit_id, created_at, attempts, error, retry_at)
     SELECT nextval(pg_get_serial_sequence('core.outbox', 'id')), $1, event.*, now(), 0, 'A row is locked.',
       now() + interval '1 second'
     FROM json_to_recordset($2) AS event (type text, "articleId" bigint, "commentId" bigint, "auditId" bigint)`,
    [consumer, JSON.stringify(events)],
  );
}

export async function writeEvents(tx: Transaction): Promise<void> {
  const rows = tx.announcements.events.flatMap((event) =>
    tx.consumersOf(event.type).map((consumer) => {
      const first = !tx.announcements.consumers.get(consumer);
      noteEvents(tx, consumer, 1);
      return { consumer, ...event, requestIds: first ? requestIdsText() : undefined };
    }),
  );
  if (rows.length === 0) return;
  await tx.query(
    `INSERT INTO core.outbox (consumer, type, article_id, comment_id, audit_id, request_ids)
     SELECT * FROM json_to_recordset($1)
       AS event (consumer text, type text, "articleId" bigint, "commentId" bigint, "auditId" bigint, "requestIds" text)`,
    [JSON.stringify(rows)],
  );
}

/** Only a consumer's first row carries them, or a group commit would store every id once for every event. */
function requestIdsText(): string | undefined {
  return requestIds.getStore()?.join(" ") || undefined;
}

function noteEvents({ announcements: { consumers } }: Transaction, consumer: string, count: number): void {
  consumers.set(consumer, (consumers.get(consumer) ?? 0) + count);
}
