import { closedFormsOf } from "./compounds.ts";
import { type ClosedForms, matchAt } from "./match.ts";
import { endOfRun, startsRun } from "./particles.ts";
import { type Pattern, termsOf } from "./patterns.ts";
import { type Term, verbTerm } from "./terms.ts";
import { type Units, WORD } from "./units.ts";
import { forEachVerbStem } from "./verbs.ts";

/** Offsets into folded text. */
export interface Span {
  start: number;
  end: number;
  pattern: Pattern;
}

const FILTER_MASK = 1023;

/** A verb is marked from its stem to the end of its word. A longer stem may start within one: 너무예뻐요. */
function findVerbs(byTerm: Map<Term, Pattern[]>, units: Units): Span[] {
  const spans: Span[] = [];
  for (let first = 0; first < units.keys.length; first++) {
    if (!startsRun(units, first)) continue;
    const start = units.starts[first]!;
    first = endOfRun(units, first) - 1;
    const end = units.ends[first]!;
    forEachVerbStem(units.text, start, end, (at, before, last) => {
      for (const pattern of byTerm.get(verbTerm(before, last)) ?? []) {
        const stem = pattern.units.text;
        const from = at + 1 - stem.length;
        if (from >= start && units.text.startsWith(stem.slice(0, -2), from)) spans.push({ start: from, end, pattern });
      }
    });
  }
  return spans;
}

/** Returns a function that finds every match of every pattern, in order of their starts. */
export function finderOf(patterns: Pattern[]): (text: Units) => Span[] {
  const { verbs = [], others = [] } = Object.groupBy(patterns, ({ kind }) => (kind === "verb" ? "verbs" : "others"));
  const byFirstKey = Map.groupBy(others, ({ units }) => units.keys[0]);
  const byTerm = Map.groupBy(verbs, (verb) => termsOf(verb)[0]!);
  const hasWords = patterns.some(({ kind, units }) => kind === "part" && units.kinds.includes(WORD));
  // Few units start a match, and this tells most of the others apart for less than a look-up in a map.
  const mayStart = new Uint8Array(FILTER_MASK + 1);
  for (const { units } of others) mayStart[units.keys[0]! & FILTER_MASK] = 1;

  return (text) => {
    const spans: Span[] = [];
    const closedForms: ClosedForms = Map.groupBy(hasWords ? closedFormsOf(text) : [], ({ first }) => first);
    function tryAt(first: number, candidates: Pattern[] | undefined): void {
      if (!candidates) return;
      for (const pattern of candidates) {
        const last = matchAt(pattern, text, first, closedForms);
        if (last >= 0) spans.push({ start: text.starts[first]!, end: text.ends[last]!, pattern });
      }
    }
    for (let first = 0; first < text.keys.length; first++) {
      const key = text.keys[first]!;
      if (mayStart[key & FILTER_MASK]) tryAt(first, byFirstKey.get(key));
      if (closedForms.size > 0) closedForms.get(first)?.forEach((form) => tryAt(first, byFirstKey.get(form.key)));
    }
    return verbs.length > 0 ? spans.concat(findVerbs(byTerm, text)).toSorted((a, b) => a.start - b.start) : spans;
  };
}
