import { type DomainEvent, isOutage, type Log, now } from "@hotboard/core";
import type { Database, Transaction } from "@hotboard/prisma";
import type { Consumer } from "@hotboard/subgraph-kit";
import { moveToFailed } from "./failed-events.ts";

const DEFAULT_BATCH = 1000;
/** Batches grow only while they are this quick, so that none comes near a statement's timeout. */
const QUICK_BATCH_MS = 1000;

export interface DrainOptions {
  /** Ends the drain after the batch in hand. */
  signal?: AbortSignal;
  log?: Log;
}

interface Batch {
  events: DomainEvent[];
  /** Identical events are handed over once, so there may be more rows than events. */
  rows: number;
  lastId: string;
}

/**
 * Hands a consumer its events, batch by batch, until none is left. Several may run at once.
 * A batch that fails is halved until the event at fault stands alone; an outage rejects and blames no event.
 */
export async function drain(db: Database, consumer: Consumer<Transaction>, options: DrainOptions = {}): Promise<void> {
  const largest = consumer.batchSize ?? DEFAULT_BATCH;
  let size = Math.min(largest, DEFAULT_BATCH);
  // Claims start past the rows just deleted, which stay in the index until a vacuum.
  // A row that commits behind this point comes with a call of its own, and each drain starts from 0.
  let afterId = "0";

  while (!options.signal?.aborted) {
    const startedAt = now();
    let batch: Batch | undefined;
    try {
      await db.transaction(async (tx) => {
        batch = await claim(tx, consumer.name, afterId, size);
        if (batch.rows > 0) await consumer.handle(batch.events, tx);
      });
    } catch (error) {
      if (!batch?.rows || isOutage(error)) throw error;
      if (batch.rows === 1) await moveToFailed(db, consumer.name, batch.lastId, error, options.log);
      size = Math.ceil(batch.rows / 2);
      continue;
    }
    if (batch!.rows < size) return;
    afterId = batch!.lastId;
    if (now() - startedAt < QUICK_BATCH_MS) size = Math.min(largest, size * 2);
  }
}

async function claim(tx: Transaction, consumer: string, afterId: string, size: number): Promise<Batch> {
  const claimed = await tx.query<DomainEvent & { copies: number; lastId: string }>(
    `SELECT type, article_id AS "articleId", comment_id AS "commentId", audit_id AS "auditId", copies, last_id AS "lastId"
     FROM core.claim_events($1, $2, $3)`,
    [consumer, afterId, size],
  );
  return {
    events: claimed.map(({ copies, lastId, ...event }) => event),
    rows: claimed.reduce((sum, { copies }) => sum + copies, 0),
    lastId: claimed.at(-1)?.lastId ?? afterId,
  };
}
