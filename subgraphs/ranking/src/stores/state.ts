import { randomUUID } from "node:crypto";
import type { Queryable, Transaction } from "@hotboard/prisma";
import { BEFORE_ALL_IDS } from "@hotboard/subgraph-kit";
import type { Formula } from "../formula.ts";

export interface State {
  revision: string;
  /** Null unless every article is being rescored. */
  sweepBefore: string | null;
  sweptCount: number;
}

/**
 * Makes this transaction the only writer of scores and sets. Counts that it reads from now on are at least as new as
 * any that were scored before, so an older score never replaces a newer. A new formula starts a sweep.
 */
export async function lockState(tx: Transaction, formula: Formula): Promise<State> {
  // A plan that was prepared while a table was small must still suit it in the middle of a large import.
  const [state] = await tx.query<State & { formula: string }>(
    `SELECT revision, formula, sweep_before AS "sweepBefore", swept_count AS "sweptCount",
       set_config('enable_seqscan', 'off', true)
     FROM ranking.state FOR UPDATE`,
  );
  const current = JSON.stringify(formula);
  if (state!.formula === current) return state!;
  await tx.query("UPDATE ranking.state SET formula = $1", [current]);
  await saveSweep(tx, BEFORE_ALL_IDS, 0);
  return { ...state!, sweepBefore: BEFORE_ALL_IDS, sweptCount: 0 };
}

/** Looks without waiting for the lock, to learn whether there is anything to take it for. */
export async function peekState(db: Queryable, formula: Formula): Promise<{ revision: string; sweeping: boolean }> {
  const state = (await db.orm.ranking.State.first())!;
  return {
    revision: state.revision,
    sweeping: state.sweepBefore !== null || state.formula !== JSON.stringify(formula),
  };
}

export async function saveSweep(tx: Transaction, before: string | null, count: number): Promise<void> {
  await tx.query("UPDATE ranking.state SET sweep_before = $1, swept_count = $2", [before, count]);
}

/** Random, so that a revision which Redis took from a transaction that then failed is never issued again. */
export async function nextRevision(tx: Transaction): Promise<string> {
  const revision = randomUUID();
  await tx.query("UPDATE ranking.state SET revision = $1", [revision]);
  return revision;
}
