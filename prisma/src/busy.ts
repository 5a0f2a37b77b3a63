import { setTimeout as sleep } from "node:timers/promises";
import { now, unavailable } from "@hotboard/core";
import { sqlState } from "./sql-state.ts";
import type { Transaction } from "./transaction.ts";

/** Another transaction holds a row that this write needs, and nothing was written for it. */
export const BUSY = Symbol("busy");

export type Busy = typeof BUSY;

const PATIENCE_MS = 5000;
const FIRST_PAUSE_MS = 5;
const LONGEST_PAUSE_MS = 250;

/** A write whose rows are busy waits here, outside any transaction, so it holds no lock and no connection. */
export async function retryWhileBusy<Result>(
  attempt: (retries: number, msLeft: number) => Promise<Result | Busy>,
): Promise<Result> {
  let giveUpAt: number | undefined;
  for (let retries = 0; ; retries++) {
    const outcome = await attempt(retries, giveUpAt === undefined ? PATIENCE_MS : Math.max(giveUpAt - now(), 1));
    if (outcome !== BUSY) return outcome;
    giveUpAt ??= now() + PATIENCE_MS;
    if (now() > giveUpAt) throw unavailable("This post, board or account is being changed. Try again shortly.");
    // Two writes that were in each other's way must not come back together.
    await sleep(Math.min(FIRST_PAUSE_MS * 2 ** retries, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2));
  }
}

/** For `catch`: a transaction that ran out of `lock_timeout` is busy, and any other failure stands. */
export function busyIfTimedOut(error: unknown): Busy {
  if (sqlState(error) === "55P03") return BUSY;
  throw error;
}

/** Locks the rows with these keys that are free, and returns the keys of those that are not. */
export function lockUnlessBusy(
  tx: Transaction,
  table: string,
  key: string,
  values: ReadonlySet<string>,
): Promise<Set<string>> {
  const rows = `SELECT ${key} AS key FROM ${table} WHERE ${key} = ANY($1)`;
  return keysOf(tx, `WITH free AS (${rows} FOR NO KEY UPDATE SKIP LOCKED) ${rows} EXCEPT TABLE free`, values);
}

/** Of the ids that `SKIP LOCKED` did not return, those that were passed over rather than absent. */
export function selectSkipped(tx: Transaction, view: string, missed: ReadonlySet<string>): Promise<Set<string>> {
  return keysOf(tx, `SELECT id AS key FROM ${view} WHERE id = ANY($1)`, missed);
}

async function keysOf(tx: Transaction, statement: string, values: ReadonlySet<string>): Promise<Set<string>> {
  if (values.size === 0) return new Set();
  return new Set((await tx.query<{ key: string }>(statement, [[...values]])).map(({ key }) => key));
}
