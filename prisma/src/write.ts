import { Lane } from "@hotboard/core";
import { BUSY, type Busy, busyIfTimedOut, retryWhileBusy } from "./busy.ts";
import type { Database } from "./database.ts";
import type { Transaction } from "./transaction.ts";
import { lockWriters, type Writer } from "./writers.ts";

export interface WriteOptions {
  /** For work that grows with the site. */
  long?: boolean;
  evenIfBanned?: boolean;
}

/** How long each try may queue for a lock. The last is repeated. */
const LOCK_WAITS_MS = [10, 20, 50, 100, 200];
/** Long work loses more by starting again. */
const LONG_LOCK_WAITS_MS = [250, 500, 1000];

const lanesOfPools = new WeakMap<Database, Record<"first" | "again" | "long", Lane>>();

/** Each kind of try has its own share of the pool, so writes that wait leave room for reads and for other writes. */
function lanesOf(db: Database): Record<"first" | "again" | "long", Lane> {
  const share = (part: number): Lane => new Lane(Math.max(1, Math.floor(db.pool.options.max * part)));
  if (!lanesOfPools.has(db)) lanesOfPools.set(db, { first: share(0.5), again: share(0.2), long: share(0.2) });
  return lanesOfPools.get(db)!;
}

/**
 * The transaction of a mutation. It commits only while the writer, if there is one, still has the session and the
 * rights that their request began with. `work` runs again while a row that it needs is locked.
 */
export function writeAs<Result>(
  db: Database,
  writer: Writer | null,
  work: (tx: Transaction) => Promise<Result | Busy>,
  { long, evenIfBanned }: WriteOptions = {},
): Promise<Result> {
  const lanes = lanesOf(db);
  const waits = long ? LONG_LOCK_WAITS_MS : LOCK_WAITS_MS;

  async function guarded(tx: Transaction, lockWaitMs: number): Promise<Result | Busy> {
    const [verdict] = await lockWriters(tx, writer ? [writer] : [], { lockWaitMs, evenIfBanned });
    if (verdict instanceof Error) throw verdict;
    return verdict === BUSY ? BUSY : work(tx);
  }

  return retryWhileBusy((retries, msLeft) => {
    // A write that met a passing lock goes ahead of those that have been turned back again and again.
    const rank = Math.min(retries, waits.length - 1);
    const lane = long ? lanes.long : retries === 0 ? lanes.first : lanes.again;
    const attempt = () => db.transaction((tx) => guarded(tx, waits[rank]!), { long }).catch(busyIfTimedOut);
    return lane.run(attempt, rank, msLeft);
  });
}
