import type { Weights } from "../engines/engine.ts";
import { endOfRun, startsRun, stemLength } from "../text/particles.ts";
import { type Pattern, patternOf, termsOf } from "../text/patterns.ts";
import { forEachPair, joinedTerm, type Term } from "../text/terms.ts";
import { isJoined, textAt, toUnits } from "../text/units.ts";
import type { Item } from "./parse.ts";

// What a term counts for, beside one of a word that was asked for.
/** The query as it was typed: its particles and endings, and its words side by side. */
const AS_TYPED = 0.6;
/** Another form of a word, or two of the words written as one. */
const VARIANT = 0.3;
/** Only enough to order the posts that have nothing better. */
const LAST_RESORT = 0.01;

/** The Korean words of a pattern, as stems. A post that has the word 책 should come before one that has 정책. */
export function stemsOf({ units }: Pattern): Pattern[] {
  return units.keys.flatMap((_, i) => {
    const length = startsRun(units, i) ? stemLength(units, i, endOfRun(units, i)) : 0;
    return length > 0 ? patternOf("stem", textAt(units, i, i + length - 1)) : [];
  });
}

function weighItem({ typed, forms }: Item, isAlone: boolean): Weights {
  const weights: Weights = new Map();
  function set(patterns: Pattern[], weight: number): void {
    for (const term of patterns.flatMap(termsOf)) weights.set(term, weight);
  }
  const has = (kind: Pattern["kind"]): boolean => forms.some((form) => form.kind === kind);

  // A verb says less of what a post is about than a noun does.
  set([...forms, ...stemsOf(typed)], has("verb") ? VARIANT : 1);
  if (isAlone && has("stem")) {
    // All that tells 고양이 from 고양 is its last pair, which must outweigh any number of the others.
    set([typed, ...stemsOf(typed)], LAST_RESORT);
    weights.set(termsOf(typed).at(-1)!, 1);
  }
  return weights;
}

export function weigh(items: Item[]): Weights {
  const weights: Weights = new Map();
  const raise = (term: Term, weight: number): unknown => weights.set(term, Math.max(weight, weights.get(term) ?? 0));
  for (const item of items) for (const [term, weight] of weighItem(item, items.length === 1)) raise(term, weight);
  const units = toUnits(items.map(({ typed }) => typed.units.text).join(" "));
  forEachPair(units, (term, left, right) => {
    if (weights.get(term) !== LAST_RESORT) raise(term, AS_TYPED);
    if (!isJoined(units, right)) raise(joinedTerm(units.keys[left]!, units.keys[right]!), VARIANT);
  });
  return weights;
}
