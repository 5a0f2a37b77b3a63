import type { Condition, Weights } from "../engines/engine.ts";
import { isDecidedByTerms, type Pattern, requirementsOf, termsOf } from "../text/patterns.ts";
import type { Term } from "../text/terms.ts";
import type { Query } from "./parse.ts";
import { weigh } from "./weights.ts";

/** What to ask an engine for, and what its candidates must then be seen to hold. */
export interface Plan {
  condition: Condition;
  weights: Weights;
  /** A post must match one pattern of each list. */
  required: Pattern[][];
  excluded: Pattern[];
}

/** Any more would narrow the candidates no further, and only cost reads. */
const MOST_TERMS = 64;
/** A requirement names each way to meet it. */
const MOST_TERMS_IN_REQUIREMENTS = 2 * MOST_TERMS;

/** An engine may drop a post only for terms that prove the excluded word. The rest is left to the check of the text. */
export function exclusionsOf(query: Query): { excluded: Pattern[]; none: Term[] } {
  const excluded = query.excluded.flatMap(({ forms }) => forms);
  return { excluded, none: excluded.filter(isDecidedByTerms).flatMap(termsOf).slice(0, MOST_TERMS) };
}

/** A post that matches one of the forms meets that form's first requirement, and its second, and so on. */
function requirementsOfAny(forms: Pattern[]): Term[][][] {
  const lists = forms.map(requirementsOf);
  const length = Math.max(...lists.map((list) => list.length));
  return Array.from({ length }, (_, i) => lists.flatMap((list) => list[i % list.length]!));
}

/** Finds the posts that hold every word. */
export function exactPlan(query: Query): Plan {
  const required = query.wanted.map(({ forms }) => forms);
  const { excluded, none } = exclusionsOf(query);
  let terms = 0;
  const all = required
    .flatMap(requirementsOfAny)
    .filter((choices, i) => (terms += choices.flat().length) <= MOST_TERMS_IN_REQUIREMENTS || i === 0);
  const heaviest = [...weigh(query.wanted)].toSorted(([, a], [, b]) => b - a);
  return { condition: { all, none }, weights: new Map(heaviest.slice(0, MOST_TERMS)), required, excluded };
}
