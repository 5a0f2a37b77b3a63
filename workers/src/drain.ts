import type { DomainEvent } from "@hotboard/core";
import type { Database, Transaction } from "@hotboard/prisma";
import type { Consumer } from "@hotboard/subgraph-kit";

/** Hands a consumer its events, batch by batch, until none is left. */
export async function drain(db: Database, consumer: Consumer<Transaction>): Promise<void> {
  for (;;) {
    const handled = await db.transaction(async (tx) => {
      const events = await tx.query<DomainEvent>(
        `DELETE FROM core.outbox WHERE ctid = ANY(ARRAY(
           SELECT ctid FROM core.outbox WHERE consumer = $1 ORDER BY id LIMIT $2 FOR UPDATE SKIP LOCKED
         ))
         RETURNING type, article_id AS "articleId", comment_id AS "commentId", audit_id AS "auditId"`,
        [consumer.name, consumer.batchSize ?? 1000],
      );
      if (events.length > 0) await consumer.handle(events, tx);
      return events.length;
    });
    if (handled === 0) return;
  }
}
