import { topics } from "@hotboard/core";
import { BEFORE_ALL_IDS, type Progress } from "@hotboard/subgraph-kit";
import type { Stores } from "../context.ts";
import { selectIdsBefore } from "../stores/scores.ts";
import { lockState, saveSweep } from "../stores/state.ts";
import { rescore } from "./rescore.ts";

/** Small enough that a like which waits behind one step is still pushed promptly. */
export const ARTICLES_PER_STEP = 2000;

/**
 * Rescores the next articles of the sweep, in place and newest first. The position is in PostgreSQL, so any process
 * can carry it on. Returns how many articles are done, or null once it is over.
 */
export async function sweepStep(stores: Stores): Promise<number | null> {
  const swept = await stores.db.transaction(async (tx) => {
    const state = await lockState(tx, stores.formula);
    if (state.sweepBefore === null) return null;
    const ids = await selectIdsBefore(tx, state.sweepBefore, ARTICLES_PER_STEP);
    await rescore(stores, tx, state, ids);
    await saveSweep(tx, ids.at(-1) ?? null, state.sweptCount + ids.length);
    return state.sweptCount + ids.length;
  });
  if (swept !== null) stores.wakeups.publish(topics.rankings);
  return swept;
}

export async function rebuildScores(stores: Stores, progress: Progress): Promise<void> {
  const { db, formula } = stores;
  const [articles] = await db.transaction(
    (tx) => tx.query<{ count: number }>("SELECT count(*)::int FROM article.live_article"),
    { long: true },
  );
  await db.transaction(async (tx) => {
    await lockState(tx, formula);
    await saveSweep(tx, BEFORE_ALL_IDS, 0);
  });
  const total = articles!.count;
  for (let done = await sweepStep(stores); done !== null; done = await sweepStep(stores)) {
    progress(Math.min(done, total), total);
  }
  progress(total, total);
}
