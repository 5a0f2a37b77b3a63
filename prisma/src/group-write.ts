import { type Committer, now } from "@hotboard/core";
import { BUSY, type Busy, busyIfTimedOut, retryWhileBusy } from "./busy.ts";
import type { Database } from "./database.ts";
import type { Transaction } from "./transaction.ts";
import { writeAs } from "./write.ts";
import { lockWriters, type Writer } from "./writers.ts";

/** A kind of write that shares its commits. */
export interface GroupWrite<Item, Locks, Result> {
  writerOf(item: Item): Writer;
  /**
   * Locks what the items need, passing over posts that are locked. It may queue for a row that other processes' batches
   * hold all the time, such as a counter, unless `skipAll` is set.
   */
  lock(tx: Transaction, items: Item[], skipAll: boolean): Promise<Locks>;
  /** Whether `lock` passed over a row that this item needs. */
  isBusy(item: Item, locks: Locks): boolean;
  /** Answers each item in order, with an Error for one that it refuses. */
  write(tx: Transaction, items: Item[], locks: Locks): Promise<(Result | Error)[]>;
}

const LOCK_WAIT_MS = 250;
const SKIPPING_LOCK_WAIT_MS = 50;
const SKIP_FOR_MS = 5000;

/** Its batch waited for a row that `lock` does not know of, so each item must find out alone whether it needs it. */
const ALONE = Symbol("alone");

/**
 * A batch carries all of a process's writes of one kind, so it must not wait for a row that one of them needs. That one
 * leaves the batch and tries again, with `latest()` if its sender may have changed their mind since. Once a batch has
 * queued for a lock in vain, the next ones queue for nothing for a while.
 */
export function groupWrite<Item, Locks, Result>(
  { db, committer }: { db: Database; committer: Committer },
  kind: GroupWrite<Item, Locks, Result>,
): (item: Item, latest?: () => Item) => Promise<Result> {
  type Outcome = Result | Error | Busy;
  let skipUntil = -Infinity;

  async function writeFree(tx: Transaction, items: Item[], skipAll: boolean): Promise<Outcome[]> {
    const locks = await kind.lock(tx, items, skipAll);
    const verdicts = items.map((item) => (kind.isBusy(item, locks) ? BUSY : null));
    return answerRest(items, verdicts, (free) => kind.write(tx, free, locks));
  }

  const commit = committer<Item, Result | Busy | typeof ALONE>(async (items) => {
    const skipAll = now() < skipUntil;
    const outcomes = await db
      .transaction(async (tx) => {
        const lockWaitMs = skipAll ? SKIPPING_LOCK_WAIT_MS : LOCK_WAIT_MS;
        const verdicts = await lockWriters(tx, items.map(kind.writerOf), { lockWaitMs });
        return answerRest(items, verdicts, (allowed) => writeFree(tx, allowed, skipAll));
      })
      .catch(busyIfTimedOut);
    if (outcomes !== BUSY) return outcomes;
    skipUntil = now() + SKIP_FOR_MS;
    return items.map(() => (skipAll ? ALONE : BUSY));
  });

  async function commitAlone(latest: () => Item): Promise<Result> {
    const outcome = await writeAs(
      db,
      kind.writerOf(latest()),
      async (tx) => (await writeFree(tx, [latest()], true))[0]!,
    );
    if (outcome instanceof Error) throw outcome;
    return outcome as Result;
  }

  return async (item, latest = () => item) => {
    const outcome = await retryWhileBusy((retries) => commit(retries === 0 ? item : latest()));
    return outcome === ALONE ? commitAlone(latest) : (outcome as Result);
  };
}

/** Fills the gaps among the verdicts with the answers for those items. */
async function answerRest<Item, Outcome>(
  items: Item[],
  verdicts: (Error | Busy | null)[],
  answer: (rest: Item[]) => Promise<Outcome[]>,
): Promise<(Outcome | Error | Busy)[]> {
  const rest = items.filter((_, i) => verdicts[i] === null);
  const answers = rest.length > 0 ? await answer(rest) : [];
  let next = 0;
  return verdicts.map((verdict) => verdict ?? answers[next++]!);
}
