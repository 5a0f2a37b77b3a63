import { endOfRun, startsRun, stemLength } from "./particles.ts";
import { forEachPair, stemTerm, type Term, unitTerm } from "./terms.ts";
import { isJoined, stemOf, SYMBOL, textAt, toUnits, type Units, WORD } from "./units.ts";

/**
 * Something to find in a text.
 * - `part`: these units in a row, English words in any inflection.
 * - `phrase`: the same, as written.
 * - `stem`: a Korean word that is this and nothing more but particles.
 */
export interface Pattern {
  kind: "part" | "phrase" | "stem";
  units: Units;
}

/** Offsets into folded text. */
export interface Span {
  start: number;
  end: number;
  pattern: Pattern;
}

export const patternOf = (kind: Pattern["kind"], foldedText: string): Pattern => ({ kind, units: toUnits(foldedText) });

/** Terms that every text which matches the pattern has. */
export function termsOf({ kind, units }: Pattern): Term[] {
  if (kind === "stem") return [stemTerm(units.text)];
  const terms = new Set<Term>();
  const paired = new Set<number>();
  forEachPair(units, (term, left, right) => {
    terms.add(term);
    paired.add(left).add(right);
  });
  units.keys.forEach((key, i) => paired.has(i) || terms.add(unitTerm(key)));
  return [...terms];
}

/** Whether every text that has its terms matches it, too. */
export const isDecidedByTerms = ({ kind, units }: Pattern): boolean =>
  kind === "stem" || (kind === "part" && units.keys.length <= 2);

function isSameUnit({ kind, units }: Pattern, i: number, text: Units, at: number): boolean {
  if (units.keys[i] !== text.keys[at] || units.kinds[i] !== text.kinds[at]) return false;
  if (units.kinds[i] !== WORD) return true;
  const [wanted, found] = [textAt(units, i).toLowerCase(), textAt(text, at).toLowerCase()];
  return wanted === found || (kind !== "phrase" && stemOf(wanted) === stemOf(found));
}

/** The last unit of a match that starts at `first`, or -1. */
function matchAt(pattern: Pattern, text: Units, first: number): number {
  const { units } = pattern;
  if (pattern.kind === "stem") {
    if (!startsRun(text, first) || stemLength(text, first, endOfRun(text, first)) !== units.keys.length) return -1;
  }
  if (!isSameUnit(pattern, 0, text, first)) return -1;
  let at = first;
  for (let i = 1; i < units.keys.length; i++) {
    const next = ++at;
    const joined = isJoined(units, i);
    // A space stands for any spaces and punctuation.
    if (!joined) while (text.kinds[at] === SYMBOL && !isSameUnit(pattern, i, text, at)) at++;
    if (!isSameUnit(pattern, i, text, at) || joined !== (at === next && isJoined(text, at))) return -1;
  }
  return at;
}

/** Returns a function that finds every match of every pattern, in order of their starts. */
export function finderOf(patterns: Pattern[]): (text: Units) => Span[] {
  const byFirstKey = Map.groupBy(patterns, ({ units }) => units.keys[0]);
  return (text) => {
    const spans: Span[] = [];
    for (let first = 0; first < text.keys.length; first++) {
      const candidates = byFirstKey.get(text.keys[first]);
      if (!candidates) continue;
      for (const pattern of candidates) {
        const last = matchAt(pattern, text, first);
        if (last >= 0) spans.push({ start: text.starts[first]!, end: text.ends[last]!, pattern });
      }
    }
    return spans;
  };
}
