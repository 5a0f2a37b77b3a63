import { closedFormsOf, isHyphen, isShortWord } from "./compounds.ts";
import { composeIfNeeded, fold } from "./fold.ts";
import { endOfRun, startsRun, stemLength } from "./particles.ts";
import { hashText, isJoined, mix, SYMBOL, toUnits, type Units } from "./units.ts";
import { forEachVerbStem } from "./verbs.ts";

/**
 * What an engine indexes: a 31-bit hash. Two terms may share one, as a post may hold a word's pairs but not
 * the word, so an engine's answer is a list of candidates that are then checked against their text.
 */
export type Term = number;

/** Raise it when the same text would give other terms. Workers then reindex every post. */
export const TERMS_VERSION = 3;

const [UNIT, JOINED, SPACED, STEM, FILTER, TITLE, VERB] = [1, 2, 3, 4, 5, 6, 7].map((kind) => mix(0x9e_37_79_b9, kind));

export const unitTerm = (key: number): Term => mix(UNIT!, key) >>> 1;

export const joinedTerm = (left: number, right: number): Term => mix(mix(JOINED!, left), right) >>> 1;

export const spacedTerm = (left: number, right: number): Term => mix(mix(SPACED!, left), right) >>> 1;

/** A Korean word without its particles. */
export const stemTerm = (text: string, start?: number, end?: number): Term => hashText(STEM!, text, start, end) >>> 1;

/** Only a stem's last two syllables count, so a verb is found at the end of a longer word, and there are few terms. */
export const verbTerm = (before: number, last: number): Term => mix(mix(VERB!, before), last) >>> 1;

export const filterTerm = (name: "board" | "author" | "article", id: string): Term =>
  hashText(FILTER!, `${name}:${id}`) >>> 1;

/** The same term, found in a title. */
export const titleTerm = (term: Term): Term => mix(TITLE!, term) >>> 1;

/** Each two units that touch, and each two letters or words that only spaces and symbols part. */
export function forEachPair(units: Units, visit: (term: Term, left: number, right: number) => void): void {
  const { keys, kinds } = units;
  let lastLetter = -1;
  for (let i = 0; i < keys.length; i++) {
    const joined = isJoined(units, i);
    if (joined) visit(joinedTerm(keys[i - 1]!, keys[i]!), i - 1, i);
    if (kinds[i] === SYMBOL) continue;
    if (lastLetter >= 0 && !(joined && lastLetter === i - 1)) {
      visit(spacedTerm(keys[lastLetter]!, keys[i]!), lastLetter, i);
    }
    lastLetter = i;
  }
}

function addKoreanTerms(units: Units, terms: Term[]): void {
  const { text, keys, starts } = units;
  const addVerb = (_: number, before: number, last: number): unknown => terms.push(verbTerm(before, last));
  for (let first = 0; first < keys.length; first++) {
    if (!startsRun(units, first)) continue;
    const end = endOfRun(units, first);
    const length = stemLength(units, first, end);
    if (length > 0) terms.push(stemTerm(text, starts[first], starts[first]! + length));
    if (end > first + 1) forEachVerbStem(text, starts[first]!, starts[first]! + end - first, addVerb);
    else if (length === 1) {
      // So that the commonest queries, words of two syllables, need one term to find both 집값 and 집 값.
      const next = isHyphen(units, end) ? end + 1 : end;
      if (isShortWord(units, next)) terms.push(joinedTerm(keys[first]!, keys[next]!));
    }
    first = end - 1;
  }
}

/** A closed form has the terms that it would have had in the text: itself, and its pair with each neighbour. */
function addClosedTerms(units: Units, terms: Term[]): void {
  const { keys, kinds } = units;
  for (const { first, last, key } of closedFormsOf(units)) {
    terms.push(unitTerm(key));
    if (isJoined(units, first)) terms.push(joinedTerm(keys[first - 1]!, key));
    if (isJoined(units, last + 1)) terms.push(joinedTerm(key, keys[last + 1]!));
    let [left, right] = [first - 1, last + 1];
    while (kinds[left] === SYMBOL) left--;
    while (kinds[right] === SYMBOL) right++;
    if (left >= 0) terms.push(spacedTerm(keys[left]!, key));
    if (right < keys.length) terms.push(spacedTerm(key, keys[right]!));
  }
}

/** Every term of a text, once for each time that it occurs. */
export function termsOfText(text: string): Term[] {
  const units = toUnits(fold(composeIfNeeded(text)).text);
  const terms: Term[] = [];
  for (const key of units.keys) terms.push(unitTerm(key));
  forEachPair(units, (term) => terms.push(term));
  addKoreanTerms(units, terms);
  addClosedTerms(units, terms);
  return terms;
}
