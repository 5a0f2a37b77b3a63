import { compareIds } from "@hotboard/core";
import type { Stores } from "../context.ts";
import type { Selection, Weights } from "../engines/engine.ts";
import type { Position } from "../query/cursor.ts";
import type { Candidates } from "./gather.ts";

/** Of a word that is in more posts than this, only the newest need be ranked. */
const RANKED_MATCHES = 10_000;
/** Newest first, an approximate search shows this many of the closest posts. */
const CLOSEST_BY_DATE = 100;

/** What comes after a position. A candidate that was shown already may be among them only if they come by date. */
export function candidatesAfter(
  { engine, db }: Stores,
  selection: Selection,
  weights: Weights,
  { approximate, shown, before }: Position,
): Candidates {
  const atLeast = approximate ? Infinity : RANKED_MATCHES;
  const best = (skip: string[], limit: number): Promise<string[]> =>
    engine.best(db.replica, selection, { weights, skip, limit, atLeast });

  if (before === null) return (taken, limit) => best([...shown, ...taken], limit);
  if (!approximate) return (taken, limit) => engine.newest(db.replica, selection, taken.at(-1) ?? before, limit);
  return async (taken, limit) =>
    (await best([], CLOSEST_BY_DATE))
      .filter((id) => compareIds(id, taken.at(-1) ?? before) < 0)
      .toSorted((a, b) => compareIds(b, a))
      .slice(0, limit);
}
