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
  onBatch?(report: BatchReport): void;
}

/** A batch that has just been committed, or has just failed. */
export interface BatchReport {
  consumer: string;
  events: number;
  /** The requests whose writes left these events. */
  requestIds: string[];
  startedAt: number;
  failed: boolean;
}

interface Batch {
  events: DomainEvent[];
  /** Identical events are handed over once, so there may be more rows than events. */
  rows: number;
  lastId: string;
  requestIds: string[];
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
    const report = (failed: boolean): void => {
      if (!batch?.rows) return;
      options.onBatch?.({
        consumer: consumer.name,
        events: batch.rows,
        requestIds: batch.requestIds,
        startedAt,
        failed,
      });
    };
    try {
      await db.transaction(async (tx) => {
        batch = await claim(tx, consumer.name, afterId, size);
        if (batch.rows > 0) await consumer.handle(batch.events, tx);
      });
    } catch (error) {
      report(true);
      if (!batch?.rows || isOutage(error)) throw error;
      if (batch.rows === 1) {
        await moveToFailed(
          db,
          consumer.name,
          batch.lastId,
          error,
          options.log?.child({ requestIds: batch.requestIds }),
        );
      }
      size = Math.ceil(batch.rows / 2);
      continue;
    }
    report(false);
    if (batch!.rows < size) return;
    afterId = batch!.lastId;
    if (now() - startedAt < QUICK_BATCH_MS) size = Math.min(largest, size * 2);
  }
}

async function claim(tx: Transaction, consumer: string, afterId: string, size: number): Promise<Batch> {
  const claimed = await tx.query<DomainEvent & { copies: number; lastId: string; requestIds: string | null }>(
    `SELECT type, article_id AS "articleId", comment_id AS "commentId", audit_id AS "auditId", copies, last_id AS "lastId",
            request_ids AS "requestIds"
     FROM core.claim_events($1, $2, $3)`,
    [consumer, afterId, size],
  );
  return {
    events: claimed.map(({ copies, lastId, requestIds, ...event }) => event),
    rows: claimed.reduce((sum, { copies }) => sum + copies, 0),
    lastId: claimed.at(-1)?.lastId ?? afterId,
    requestIds: [...new Set(claimed.flatMap(({ requestIds }) => requestIds?.split(" ") ?? []))],
  };
}
