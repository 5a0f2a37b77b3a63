import type { ArticleId } from "@hotboard/core";
import type { Transaction } from "@hotboard/prisma";
import { byId } from "@hotboard/subgraph-kit";
import type { Stores } from "../context.ts";
import { scoreOf } from "../formula.ts";
import type { Score } from "../lists.ts";
import { saveScores, selectScores, selectTallies } from "../stores/scores.ts";
import { unlessDown } from "../stores/sets.ts";
import { nextRevision, type State } from "../stores/state.ts";
import { type Change, updateSets } from "./update-sets.ts";

const FIELDS = ["boardId", "day", "points", "trend", "rising", "risingUntil"] as const satisfies (keyof Score)[];

/** Brings these articles' scores up to their counts, in PostgreSQL and in Redis. `state` is from `lockState`. */
export async function rescore(stores: Stores, tx: Transaction, state: State, ids: ArticleId[]): Promise<void> {
  const tallies = byId(await selectTallies(tx, ids, stores.formula));
  const stored = byId(await selectScores(tx, ids));
  const changes = ids.flatMap((id): Change | [] => {
    const tally = tallies.get(id);
    const before = stored.get(id) ?? null;
    const after = tally ? scoreOf(tally, stores.formula) : null;
    return FIELDS.every((field) => before?.[field] === after?.[field]) ? [] : { id, before, after };
  });
  if (changes.length === 0) return;
  await saveScores(
    tx,
    changes.flatMap(({ after }) => after ?? []),
    changes.flatMap(({ id, after }) => (after ? [] : id)),
  );
  const revisions = { from: state.revision, to: await nextRevision(tx) };
  await unlessDown(updateSets(stores.redis, tx, revisions, changes));
}
