import { type ApplyBatch, type ArticleId, notFound, now, topics } from "@hotboard/core";
import { accountGone, type Database, sqlState, type Transaction } from "@hotboard/prisma";
import type { Wakeups } from "@hotboard/redis";
import type { Kind } from "../kinds.ts";
import { type Intent, keyOf, writeIntents } from "../stores/likes.ts";
import { holdMembers, holdTargets } from "../stores/locks.ts";

/** `busy`: another transaction holds a row that this like needs, and nothing was written for it. */
export type Outcome = "saved" | "busy";

const LOCK_TIMEOUT = "55P03";
const WARY_MS = 5000;

/**
 * A batch carries all of a process's likes, so it must not wait behind a long deletion. It passes over accounts and
 * posts that are locked. It does queue briefly for a counter, as other processes' batches hold those all the time,
 * but after one such wait has run out it passes over locked counters too for a while.
 */
export function saveLikes(db: Database, wakeups: Wakeups, kind: Kind): ApplyBatch<Intent, Outcome> {
  let waryUntil = -Infinity;
  return async (intents) => {
    try {
      const { outcomes, changed } = await db.transaction((tx) => saveBatch(tx, kind, intents, now() < waryUntil));
      // A comment's like leaves no event to wake its article's subscribers.
      if (kind === "comment") for (const articleId of changed) wakeups.publish(topics.article(articleId));
      return outcomes;
    } catch (error) {
      if (sqlState(error) !== LOCK_TIMEOUT) throw error;
      waryUntil = now() + WARY_MS;
      return intents.map(() => "busy");
    }
  };
}

async function saveBatch(
  tx: Transaction,
  kind: Kind,
  intents: Intent[],
  wary: boolean,
): Promise<{ outcomes: (Outcome | Error)[]; changed: ArticleId[] }> {
  const members = await holdMembers(tx, new Set(intents.map(({ userId }) => userId)));
  const targets = await holdTargets(tx, kind, new Set(intents.map(({ id }) => id)), { skipLockedCounters: wary });
  const lastIntents = new Map<string, Intent>();
  const outcomes = intents.map((intent) => {
    if (members.gone.has(intent.userId)) return accountGone();
    if (targets.gone.has(intent.id)) return notFound("id", kind);
    if (!members.held.has(intent.userId) || !targets.held.has(intent.id)) return "busy";
    lastIntents.set(keyOf(intent), intent);
    return "saved";
  });
  return { outcomes, changed: await writeIntents(tx, kind, [...lastIntents.values()]) };
}
