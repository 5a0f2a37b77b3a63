import { compose } from "@hotboard/core";
import { fold } from "./fold.ts";
import { endOfRun, startsRun, stemLength } from "./particles.ts";
import { hashText, isJoined, mix, SYMBOL, toUnits, type Units } from "./units.ts";

/**
 * What an engine indexes: a 31-bit hash. Two terms may share one, as a post may hold a word's pairs but not
 * the word, so an engine's answer is a list of candidates that are then checked against their text.
 */
export type Term = number;

/** Raise it when the same text would give other terms. Workers then reindex every post. */
export const TERMS_VERSION = 2;

const [UNIT, JOINED, SPACED, STEM, FILTER, TITLE] = [1, 2, 3, 4, 5, 6].map((kind) => mix(0x9e_37_79_b9, kind));

export const unitTerm = (key: number): Term => mix(UNIT!, key) >>> 1;

const pairTerm = (kind: number, left: number, right: number): Term => mix(mix(kind, left), right) >>> 1;

/** A Korean word without its particles. */
export const stemTerm = (text: string, start?: number, end?: number): Term => hashText(STEM!, text, start, end) >>> 1;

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
    if (joined) visit(pairTerm(JOINED!, keys[i - 1]!, keys[i]!), i - 1, i);
    if (kinds[i] === SYMBOL) continue;
    if (lastLetter >= 0 && !(joined && lastLetter === i - 1)) {
      visit(pairTerm(SPACED!, keys[lastLetter]!, keys[i]!), lastLetter, i);
    }
    lastLetter = i;
  }
}

/** Every term of a text, once for each time that it occurs: its units, its pairs and its Korean stems. */
export function termsOfText(text: string): Term[] {
  const units = toUnits(fold(compose(text)).text);
  const terms: Term[] = [];
  for (let i = 0; i < units.keys.length; i++) {
    terms.push(unitTerm(units.keys[i]!));
    if (!startsRun(units, i)) continue;
    const length = stemLength(units, i, endOfRun(units, i));
    if (length > 0) terms.push(stemTerm(units.text, units.starts[i], units.starts[i]! + length));
  }
  forEachPair(units, (term) => terms.push(term));
  return terms;
}
