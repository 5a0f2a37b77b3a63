import { conjugate, STEM_ENDS } from "./conjugation.ts";
import { ENDING_CLASSES, endingClassesOf, LONGEST_ENDING } from "./endings.ts";
import { finalOf, withFinal } from "./hangul.ts";

/** One way to read the syllables before an ending. */
interface Reading {
  /** The code of the stem's last syllable. */
  last: number;
  isLong: boolean;
  /** The classes of the endings that may follow. */
  bits: number;
}

/** A stem's last syllable is at `at`. The one before it is 0 in a stem of one syllable. */
type Visit = (at: number, before: number, last: number) => void;

/** These are often written without the space that should follow them. */
const ADVERBS = ["안", "못", "잘", "너무"];
const LONGEST_ADVERB = 2;
/** Nouns that read as a finished verb. */
const NOUNS = new Set(["가요", "개요", "사이다", "판다"]);
const [GA, REU] = [..."가르"].map((syllable) => syllable.charCodeAt(0));

/** Two syllables as one small integer, since this is looked up for nearly every syllable of every post. */
const pairKey = (first: number, second: number): number => (first - 0xab_00) * 0x1_00_00 + second;

/** By the one or two syllables that a stem's last has become. */
const readings = new Map<number, Reading[]>();
/** By code: the classes of the endings that any reading which ends with that syllable may take. */
const mayPrecede = new Uint16Array(0x1_00_00);

for (const end of STEM_ENDS) {
  const forms = conjugate(end);
  const last = end.syllable.charCodeAt(0);
  for (const { form, final, bit } of ENDING_CLASSES) {
    for (const written of forms[form]) {
      if (final && finalOf(written)) continue;
      const code = (final ? withFinal(written, final) : written).charCodeAt(written.length - 1);
      const key = written.length === 1 ? code : pairKey(written.charCodeAt(0), code);
      if (!readings.has(key)) readings.set(key, []);
      const same = readings.get(key)!.find((each) => each.last === last && each.isLong === end.isLong);
      if (same) same.bits |= bit;
      else readings.get(key)!.push({ last, isLong: end.isLong, bits: bit });
      mayPrecede[code]! |= bit;
    }
  }
}

const isAdverb = (text: string, start: number, end: number): boolean =>
  end - start <= LONGEST_ADVERB && ADVERBS.some((word) => word.length === end - start && text.startsWith(word, start));

function read(
  text: string,
  start: number,
  end: number,
  at: number,
  key: number,
  endingBits: number,
  visit: Visit,
): void {
  const found = readings.get(key);
  if (!found) return;
  for (const { last, isLong, bits } of found) {
    if (!(bits & endingBits)) continue;
    if (!isLong) {
      if (at === start || (end - at > 1 && isAdverb(text, start, at))) visit(at, 0, last);
    } else if (at > start) {
      visit(at, text.charCodeAt(at - 1), last);
      // 르 leaves its ㄹ on the syllable before it: 몰라.
      if (last === REU && finalOf(text[at - 1]!) === "ㄹ") visit(at, withFinal(text[at - 1]!, "").charCodeAt(0), last);
    }
  }
}

/**
 * Each verb or adjective that a run of syllables may be a form of. There is no dictionary, so some are words that
 * do not exist, which nobody searches for. A lone syllable could be too many things to count as any.
 */
export function forEachVerbStem(text: string, start: number, end: number, visit: Visit): void {
  // A last 가 is nearly always the particle.
  const lastCut = end - start === 1 || text.charCodeAt(end - 1) === GA ? end - 1 : end;
  for (let cut = Math.max(start + 1, end - LONGEST_ENDING); cut <= lastCut; cut++) {
    const code = text.charCodeAt(cut - 1);
    const bits = mayPrecede[code]! && mayPrecede[code]! & endingClassesOf(text, cut, end);
    if (!bits) continue;
    read(text, start, end, cut - 1, code, bits, visit);
    if (cut - 2 >= start) read(text, start, end, cut - 2, pairKey(text.charCodeAt(cut - 2), code), bits, visit);
  }
}

export function verbStemsOf(word: string): string[] {
  const stems = new Set<string>();
  forEachVerbStem(word, 0, word.length, (at, before, last) => {
    stems.add((before ? word.slice(0, at - 1) + String.fromCharCode(before) : "") + String.fromCharCode(last));
  });
  return [...stems];
}

/** Whether a word ends as only a verb or an adjective does. 사고 and 사진 might be verbs, but seldom are. */
export const isSurelyVerb = (word: string): boolean => /.[다요죠]$/.test(word) && !NOUNS.has(word);
