import type { Condition, Weights } from "../engines/engine.ts";
import { endOfRun, startsRun, stemLength } from "../text/particles.ts";
import { isDecidedByTerms, type Pattern, patternOf, termsOf } from "../text/patterns.ts";
import { forEachPair, type Term } from "../text/terms.ts";
import { textAt, toUnits } from "../text/units.ts";
import type { Item, Query } from "./parse.ts";

/** What to ask an engine for, and what its candidates must then be seen to hold. */
export interface Plan {
  condition: Condition;
  weights: Weights;
  /** A post must match one pattern of each list. */
  required: Pattern[][];
  excluded: Pattern[];
}

/** For what only hints at a better post: the query's own particles, and its words side by side. */
const HINT = 0.3;
/** Any more would narrow the candidates no further, and only cost reads. */
const MOST_REQUIRED_TERMS = 64;

/** The Korean words of a pattern, as stems. A post that has the word 책 should come before one that has 정책. */
export function stemsOf({ units }: Pattern): Pattern[] {
  return units.keys.flatMap((_, i) => {
    const length = startsRun(units, i) ? stemLength(units, i, endOfRun(units, i)) : 0;
    return length > 0 ? patternOf("stem", textAt(units, i, i + length - 1)) : [];
  });
}

export function weigh(items: Item[]): Weights {
  const weights: Weights = new Map();
  const raise = (term: Term, weight: number): unknown => weights.set(term, Math.max(weight, weights.get(term) ?? 0));
  forEachPair(toUnits(items.map(({ typed }) => typed.units.text).join(" ")), (term) => raise(term, HINT));
  for (const { typed, forms } of items) {
    for (const term of [...forms, ...stemsOf(typed)].flatMap(termsOf)) raise(term, 1);
  }
  return weights;
}

/** An engine may drop a post only for terms that prove the excluded word. The rest is left to the check of the text. */
export function exclusionsOf(query: Query): { excluded: Pattern[]; none: Term[] } {
  const excluded = query.excluded.flatMap(({ forms }) => forms);
  return { excluded, none: excluded.filter(isDecidedByTerms).flatMap(termsOf) };
}

/** Finds the posts that hold every word. */
export function exactPlan(query: Query): Plan {
  const required = query.wanted.map(({ forms }) => forms);
  const { excluded, none } = exclusionsOf(query);
  const all = required.flatMap((forms): Term[][][] =>
    forms.length === 1 ? termsOf(forms[0]!).map((term) => [[term]]) : [forms.map(termsOf)],
  );
  const heaviest = [...weigh(query.wanted)].toSorted(([, a], [, b]) => b - a);
  return {
    condition: { all: all.slice(0, MOST_REQUIRED_TERMS), none: none.slice(0, MOST_REQUIRED_TERMS) },
    weights: new Map(heaviest.slice(0, MOST_REQUIRED_TERMS)),
    required,
    excluded,
  };
}
