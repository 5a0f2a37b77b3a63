import { type ClosedForm, isHyphen, isShortWord } from "./compounds.ts";
import { endOfRun, startsRun, stemLength } from "./particles.ts";
import { mayBreakAt, type Pattern, strandedBy } from "./patterns.ts";
import { isJoined, stemOf, SYMBOL, textAt, type Units, WORD } from "./units.ts";

/** By first unit. */
export type ClosedForms = Map<number, ClosedForm[]>;

function isSameUnit({ kind, units }: Pattern, i: number, text: Units, at: number): boolean {
  if (units.keys[i] !== text.keys[at] || units.kinds[i] !== text.kinds[at]) return false;
  if (units.kinds[i] !== WORD) return true;
  const [wanted, found] = [textAt(units, i).toLowerCase(), textAt(text, at).toLowerCase()];
  return wanted === found || (kind !== "phrase" && stemOf(wanted) === stemOf(found));
}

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
  if (pattern.units.kinds[i] !== WORD) return -1;
  const form = closedForms.get(at)?.find(({ key }) => key === pattern.units.keys[i]);
  return form && stemOf(form.text) === stemOf(textAt(pattern.units, i)) ? form.last : -1;
}

function matchPart(pattern: Pattern, text: Units, first: number, closedForms: ClosedForms): number {
  const { units } = pattern;
  let last = matchUnit(pattern, 0, text, first, closedForms);
  for (let i = 1; i < units.keys.length && last >= 0; i++) {
    const at = last + (isHyphen(text, last + 1) && mayBreakAt(units, i) ? 2 : 1);
    const joined = at === last + 1 && isJoined(text, at);
    last = matchUnit(pattern, i, text, at, closedForms);
    if (last < 0 || joined === isJoined(units, i)) continue;
    if (joined || !mayBreakAt(units, i)) return -1;
    if (!strandedBy(units, i).every((end) => isShortWord(text, end ? at : first))) return -1;
    // The s of "it's 24" is no part of S24.
    if (i === 1 && isJoined(text, first - 1) && text.text[text.starts[first]! - 1] === "'") return -1;
  }
  return last;
}

/** The last unit of a match that starts at `first`, or -1. */
export function matchAt(pattern: Pattern, text: Units, first: number, closedForms: ClosedForms): number {
  if (pattern.kind === "part") return matchPart(pattern, text, first, closedForms);
  return pattern.kind === "stem" ? matchStem(pattern, text, first) : matchPhrase(pattern, text, first);
}
