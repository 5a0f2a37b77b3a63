import { type ArticleId, groupCommit, isOutage } from "@hotboard/core";
import type { Database } from "@hotboard/prisma";
import type { RedisClient } from "@hotboard/redis";
import { addViews } from "./counts.ts";
import { claimBatches, selectStored } from "./ledger.ts";
import {
  countViews,
  discardBatches,
  readBatches,
  sealBatches,
  shardOf,
  SHARDS,
  type View,
  type ViewRules,
} from "./pending.ts";

export interface ViewStore {
  /** False for a repeat inside the window. */
  record(view: View): Promise<boolean>;
  /** An article that is left out has no views. */
  counts(ids: ArticleId[]): Promise<Map<ArticleId, number>>;
  /** Workers call it every second. */
  flush?(): Promise<void>;
}

/** Counts in Redis, and writes each batch of views back to PostgreSQL exactly once. */
export function bufferedViews(db: Database, redis: RedisClient, rules: ViewRules): ViewStore {
  /** Every shard's script is sent at once, so that one server gets them in one write. */
  async function record(views: View[]): Promise<(boolean | Error)[]> {
    const outcomes = new Map<View, boolean | Error>();
    const sending = [...Map.groupBy(views, ({ articleId }) => shardOf(articleId))].map(async ([shard, own]) => {
      const counted = await countViews(redis, shard, rules, own).catch((error: Error) => error);
      for (const [i, view] of own.entries()) outcomes.set(view, counted instanceof Error ? counted : counted[i]!);
    });
    await Promise.all(sending);
    return views.map((view) => outcomes.get(view)!);
  }

  async function flushShard(shard: number): Promise<void> {
    const batches = await sealBatches(redis, shard);
    if (batches.length === 0) return;
    await db.transaction(async (tx) => {
      const batchIds = batches.map(({ id }) => id);
      const claimed = await claimBatches(tx, batchIds);
      const unapplied = batches.flatMap(({ id, views }) => (claimed.has(id) ? views : []));
      await addViews(tx, unapplied);
    });
    await discardBatches(redis, shard, batches);
  }

  return {
    record: groupCommit(record),

    async counts(ids) {
      // Redis is read first: a batch that is written back in between is then in the counts, and the ledger says so.
      const batches = await readBatches(redis, ids).catch((error: unknown) => {
        if (isOutage(error)) return [];
        throw error;
      });
      const batchIds = batches.map(({ id }) => id);
      const { counts, unapplied } = await selectStored(db, ids, batchIds);
      for (const { id, count } of batches.flatMap((batch) => (unapplied.has(batch.id) ? batch.views : []))) {
        counts.set(id as ArticleId, (counts.get(id as ArticleId) ?? 0) + count);
      }
      return counts;
    },

    async flush() {
      // One shard's failure must not keep the others waiting.
      const failures: unknown[] = [];
      for (const shard of SHARDS) await flushShard(shard).catch((error: unknown) => failures.push(error));
      if (failures.length > 0) throw failures[0];
    },
  };
}
