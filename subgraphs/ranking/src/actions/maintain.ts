import { now, topics } from "@hotboard/core";
import { dayAt } from "../calendar.ts";
import type { Stores } from "../context.ts";
import { currentLists } from "../lists.ts";
import { selectBoards } from "../stores/boards.ts";
import { selectLapsed } from "../stores/scores.ts";
import { type Edit, editSets, readSetNames } from "../stores/sets.ts";
import { lockState, peekState } from "../stores/state.ts";
import { rescore } from "./rescore.ts";
import { ARTICLES_PER_STEP, sweepStep } from "./sweep.ts";
import { fillSets } from "./update-sets.ts";

/** The next run carries on where this one stops. */
const RUN_MS = 1500;
const SETS_PER_STEP = 30;

/** All that no event announces: the hour or the day turning, a new formula, a new board, and sets that Redis has lost. */
export async function maintain(stores: Stores): Promise<void> {
  const deadline = now() + RUN_MS;
  const { sweeping } = await peekState(stores.db, stores.formula);
  let more: boolean;
  do more = (await lapseStep(stores)) || (sweeping && (await sweepStep(stores)) !== null);
  while (more && now() < deadline);
  await keepSets(stores);
}

async function lapseStep(stores: Stores): Promise<boolean> {
  const ids = await selectLapsed(stores.db, ARTICLES_PER_STEP);
  if (ids.length === 0) return false;
  await stores.db.transaction(async (tx) => rescore(stores, tx, await lockState(tx, stores.formula), ids));
  stores.wakeups.publish(topics.rankings);
  return true;
}

/** Leaves Redis with a set for each current list and for no other. `afresh` trusts none that it holds. */
export async function keepSets({ db, redis, formula, wakeups }: Stores, { afresh = false } = {}): Promise<void> {
  const boardIds = (await selectBoards(db)).map(({ id }) => id);
  const wanted = new Set(currentLists(boardIds, dayAt(Date.now(), formula.timeZone)).map(({ name }) => name));
  const seen = new Set(await readSetNames(redis, (await peekState(db, formula)).revision));
  if (!afresh && seen.symmetricDifference(wanted).size === 0) return;
  let lacking = [...wanted];
  while (lacking.length > 0) {
    lacking = await db.transaction(async (tx) => {
      const { revision } = await lockState(tx, formula);
      const held = new Set(await readSetNames(redis, revision));
      const drops = [...held.difference(wanted)].map((name): Edit => ({ name, action: "drop" }));
      if (drops.length > 0) {
        await editSets(redis, revision, revision, drops);
        // The day has turned.
        wakeups.publish(topics.rankings);
      }
      const names = afresh ? lacking : lacking.filter((name) => !held.has(name));
      await fillSets(redis, tx, revision, names.slice(0, SETS_PER_STEP));
      return names.slice(SETS_PER_STEP);
    });
  }
}
