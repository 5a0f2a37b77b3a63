import { isSpacedScript } from "./compounds.ts";
import { forEachPair, joinedTerm, spacedTerm, stemTerm, type Term, unitTerm, verbTerm } from "./terms.ts";
import { isJoined, SYLLABLE, textAt, toUnits, type Units } from "./units.ts";

/**
 * Something to find in a text.
 * - `part`: these units in a row, however they are spaced or hyphenated, and English words in any inflection.
 * - `phrase`: these units in a row, as written.
 * - `stem`: a Korean word that is this and nothing more but particles.
 * - `verb`: any form of the Korean verb or adjective that has this stem.
 */
export interface Pattern {
  kind: "part" | "phrase" | "stem" | "verb";
  units: Units;
}

export const patternOf = (kind: Pattern["kind"], foldedText: string): Pattern => ({ kind, units: toUnits(foldedText) });

/** The terms of a text that holds the pattern, spaced as the pattern is. */
export function termsOf({ kind, units }: Pattern): Term[] {
  const { text } = units;
  if (kind === "stem") return [stemTerm(text)];
  if (kind === "verb") {
    // Conjugation changes a stem's last syllable, and before 르 the last two.
    const fixed = text.slice(0, text.endsWith("르") ? -2 : -1);
    return [
      verbTerm(units.keys.at(-2) ?? 0, units.keys.at(-1)!),
      ...(text.length > 2 ? termsOf(patternOf("phrase", fixed)) : []),
    ];
  }
  const terms = new Set<Term>();
  const paired = new Set<number>();
  forEachPair(units, (term, left, right) => {
    terms.add(term);
    paired.add(left).add(right);
  });
  units.keys.forEach((key, i) => paired.has(i) || terms.add(unitTerm(key)));
  return [...terms];
}

/** Whether a text may have a space or a hyphen before unit `i` of a part. */
export const mayBreakAt = (units: Units, i: number): boolean =>
  isSpacedScript(units, i - 1) && isSpacedScript(units, i);

/** The syllables that a break before unit `i` would leave alone. Each must be a word, or 전자 would find 이전 자료. */
export const strandedBy = ({ kinds }: Units, i: number): number[] =>
  [...(i === 1 ? [0] : []), ...(i === kinds.length - 1 ? [i] : [])].filter((end) => kinds[end] === SYLLABLE);

/** What every text that matches the pattern has: for each entry, all the terms of one of its lists. */
export function requirementsOf(pattern: Pattern): Term[][][] {
  const { kind, units } = pattern;
  const broken = new Map<Term, Term[][]>();
  for (let i = 1; kind === "part" && i < units.keys.length; i++) {
    const stranded = strandedBy(units, i);
    // Two words of one syllable each are indexed as if they were joined.
    if (!mayBreakAt(units, i) || stranded.length === 2) continue;
    const pair = [units.keys[i - 1]!, units.keys[i]!] as const;
    const terms = [spacedTerm(...pair), ...stranded.map((end) => stemTerm(textAt(units, end)))];
    if (isJoined(units, i)) broken.set(joinedTerm(...pair), [...(broken.get(joinedTerm(...pair)) ?? []), terms]);
  }
  return termsOf(pattern).map((term) => [[term], ...(broken.get(term) ?? [])]);
}

/** Whether it has one term, and every text that has the term matches it. */
export function isDecidedByTerms({ kind, units }: Pattern): boolean {
  const { length } = units.keys;
  if (kind === "part") return length === 1 || (length === 2 && isJoined(units, 1));
  return kind === "stem" || (kind === "verb" && length <= 2);
}
