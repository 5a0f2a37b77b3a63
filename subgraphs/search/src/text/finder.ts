import { type ClosedForm, closedFormsOf, isHyphen, isShortWord } from "./compounds.ts";
import { LONGEST_ENDING } from "./endings.ts";
import { initialOf, withFinal } from "./hangul.ts";
import { continuesRun, endOfRun, startsRun, stemLength } from "./particles.ts";
import { mayBreakAt, type Pattern, strandedBy } from "./patterns.ts";
import { isJoined, stemOf, SYLLABLE, SYMBOL, textAt, type Units, WORD } from "./units.ts";
import { LONGEST_ADVERB, verbStemsOf } from "./verbs.ts";

/** Offsets into folded text. */
export interface Span {
  start: number;
  end: number;
  pattern: Pattern;
}

/** By first unit. */
type ClosedForms = Map<number, ClosedForm[]>;

function isSameUnit({ kind, units }: Pattern, i: number, text: Units, at: number): boolean {
  if (units.keys[i] !== text.keys[at] || units.kinds[i] !== text.kinds[at]) return false;
  if (units.kinds[i] !== WORD) return true;
  const [wanted, found] = [textAt(units, i).toLowerCase(), textAt(text, at).toLowerCase()];
  return wanted === found || (kind !== "phrase" && stemOf(wanted) === stemOf(found));
}

// Each matcher returns the last unit of a match that starts at `first`, or -1.

function matchPhrase(pattern: Pattern, text: Units, first: number): number {
  const { units } = pattern;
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

function matchStem(pattern: Pattern, text: Units, first: number): number {
  const fits = startsRun(text, first) && stemLength(text, first, endOfRun(text, first)) === pattern.units.keys.length;
  return fits ? matchPhrase(pattern, text, first) : -1;
}

/** The last unit of the word at `at`, or of a closed form that starts there, if it is the pattern's unit `i`. */
function matchUnit(pattern: Pattern, i: number, text: Units, at: number, closedForms: ClosedForms): number {
  if (isSameUnit(pattern, i, text, at)) return at;
  const form = closedForms.get(at)?.find(({ key }) => key === pattern.units.keys[i]);
  return form && stemOf(form.text) === stemOf(textAt(pattern.units, i)) ? form.last : -1;
}

function matchPart(pattern: Pattern, text: Units, first: number, closedForms: ClosedForms): number {
  const { units } = pattern;
  let last = matchUnit(pattern, 0, text, first, closedForms);
  for (let i = 1; i < units.keys.length && last >= 0; i++) {
    const mayBreak = mayBreakAt(units, i);
    const at = last + (mayBreak && isHyphen(text, last + 1) ? 2 : 1);
    const joined = at === last + 1 && isJoined(text, at);
    last = matchUnit(pattern, i, text, at, closedForms);
    if (last < 0 || joined === isJoined(units, i)) continue;
    if (joined || !mayBreak || !strandedBy(units, i).every((end) => isShortWord(text, end ? at : first))) return -1;
    // The s of "it's 24" is no part of S24.
    if (i === 1 && isJoined(text, first - 1) && text.text[text.starts[first]! - 1] === "'") return -1;
  }
  return last;
}

/** A verb is matched from its stem to the end of its word. A longer stem may start within one: 너무예뻐요. */
function matchVerb({ units }: Pattern, text: Units, first: number): number {
  const stem = units.text;
  // Only a final ㄹ can come between the first of several syllables and its form: 몰라 for 모르.
  if (stem.length > 1 && withFinal(textAt(text, first), "") !== withFinal(stem[0]!, "")) return -1;
  let [start, end] = [first, first + 1];
  for (; continuesRun(text, end); end++) if (end - first > stem.length + LONGEST_ENDING) return -1;
  if (stem.length === 1) for (; continuesRun(text, start); start--) if (first - start >= LONGEST_ADVERB) return -1;
  const stems = verbStemsOf(textAt(text, start, end - 1));
  const inWord = text.text.slice(text.starts[start], text.starts[first]) + stem;
  return stems.includes(stem) && stems.includes(inWord) ? end - 1 : -1;
}

const FILTER_MASK = 1023;
const MATCHERS = { part: matchPart, phrase: matchPhrase, stem: matchStem, verb: matchVerb };

/** Returns a function that finds every match of every pattern, in order of their starts. */
export function finderOf(patterns: Pattern[]): (text: Units) => Span[] {
  const { verbs = [], others = [] } = Object.groupBy(patterns, ({ kind }) => (kind === "verb" ? "verbs" : "others"));
  const byFirstKey = Map.groupBy(others, ({ units }) => units.keys[0]);
  const byInitial = Map.groupBy(verbs, ({ units }) => initialOf(units.keys[0]!));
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
        const last = MATCHERS[pattern.kind](pattern, text, first, closedForms);
        if (last >= 0) spans.push({ start: text.starts[first]!, end: text.ends[last]!, pattern });
      }
    }
    for (let first = 0; first < text.keys.length; first++) {
      const key = text.keys[first]!;
      if (mayStart[key & FILTER_MASK]) tryAt(first, byFirstKey.get(key));
      if (verbs.length > 0 && text.kinds[first] === SYLLABLE) tryAt(first, byInitial.get(initialOf(key)));
      if (closedForms.size > 0) closedForms.get(first)?.forEach((form) => tryAt(first, byFirstKey.get(form.key)));
    }
    return spans;
  };
}
