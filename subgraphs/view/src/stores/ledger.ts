import type { ArticleId } from "@hotboard/core";
import type { Queryable, Transaction } from "@hotboard/prisma";

const KEPT_SINCE = "now() - interval '24 hours'";

/** Those of the batches in `$1` that the counts do not include yet. Only a clock that was ahead leaves a later horizon. */
const UNAPPLIED = `
  SELECT batch FROM unnest($1::text[]) batch
  WHERE (SELECT id FROM views.applied_batch WHERE id = batch) IS NULL
    AND views.opening_of(batch) > coalesce(
      (SELECT least(opened_at, ${KEPT_SINCE}) FROM views.ledger_horizon WHERE shard = views.shard_of(batch)), '-infinity'
    )`;

/** Enters batches in the ledger. Returns those that it lacked, which this transaction must now apply. */
export async function claimBatches(tx: Transaction, batchIds: string[]): Promise<Set<string>> {
  const rows = await tx.query<{ id: string }>(
    `INSERT INTO views.applied_batch (id) ${UNAPPLIED} ORDER BY batch ON CONFLICT DO NOTHING RETURNING id`,
    [batchIds],
  );
  return new Set(rows.map(({ id }) => id));
}

export interface Stored {
  counts: Map<ArticleId, number>;
  unapplied: Set<string>;
}

/** One statement, so that each batch is either in the counts or named as unapplied, and never both. */
export async function selectStored(db: Queryable, ids: ArticleId[], batchIds: string[]): Promise<Stored> {
  const rows = await db.query<{ id: string; count: number | null }>(
    `SELECT article_id::text AS id, count::float8 FROM views.article_count WHERE article_id = ANY($2)
     UNION ALL SELECT batch, NULL FROM (${UNAPPLIED}) unapplied`,
    [batchIds, ids],
  );
  const stored: Stored = { counts: new Map(), unapplied: new Set() };
  for (const { id, count } of rows) {
    if (count === null) stored.unapplied.add(id);
    else stored.counts.set(id as ArticleId, count);
  }
  return stored;
}

/**
 * Redis may come back from a snapshot of any age, so a row cannot simply be forgotten: its shard's horizon moves up
 * to it. The horizon follows applied batches and not the clock, so views that waited days for a worker still count.
 */
export async function pruneLedger(db: Queryable): Promise<void> {
  await db.query(
    `WITH pruned AS (
       DELETE FROM views.applied_batch WHERE greatest(applied_at, views.opening_of(id)) < ${KEPT_SINCE}
       RETURNING id
     )
     INSERT INTO views.ledger_horizon AS h (shard, opened_at)
     SELECT views.shard_of(id), max(views.opening_of(id)) FROM pruned GROUP BY 1 ORDER BY 1
     ON CONFLICT (shard) DO UPDATE SET opened_at = greatest(h.opened_at, excluded.opened_at)`,
  );
}
