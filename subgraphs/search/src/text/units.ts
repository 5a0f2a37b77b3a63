import { stem } from "porter2";

const SPACE = 1;
/** A run of letters, in a script that puts spaces between words, or a run of digits. RTX4090 is two. */
export const WORD = 2;
/** One Hangul syllable. */
export const SYLLABLE = 3;
/** One character of a script that is written without spaces, such as Han or kana. */
export const CHARACTER = 4;
/** One punctuation mark, sign or emoji. */
export const SYMBOL = 5;
/** Only characters have this kind. A run of them is a `WORD`. */
const DIGIT = 6;

/** Folded text, cut into the smallest pieces that can be searched for. The arrays run side by side. */
export interface Units {
  text: string;
  kinds: number[];
  /** Equal for two units that match: a code point, or the hash of a word's stem. */
  keys: number[];
  starts: number[];
  ends: number[];
}

const UNSPACED = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ー\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u;
const LONGEST_STEMMED = 40;
/** V8 copies a shorter slice, so remembering it does not keep its whole post alive. */
const LONGEST_REMEMBERED = 12;
const MOST_REMEMBERED = 100_000;

const knownKinds = new Uint8Array(0x11_00_00);
const knownKeys = new Map<string, number>();

function classify(codePoint: number): number {
  const character = String.fromCodePoint(codePoint);
  if (/[가-힣]/.test(character)) return SYLLABLE;
  if (/[0-9]/.test(character)) return DIGIT;
  if (UNSPACED.test(character)) return CHARACTER;
  if (/[\p{L}\p{N}\p{M}]/u.test(character)) return WORD;
  return /[\p{White_Space}\p{Cc}]/u.test(character) ? SPACE : SYMBOL;
}

const kindOf = (codePoint: number): number => (knownKinds[codePoint] ||= classify(codePoint));

/** One step of a 32-bit hash, in which order matters. */
export function mix(hash: number, value: number): number {
  const spread = Math.imul(hash ^ value, 0x85_eb_ca_6b);
  const mixed = Math.imul(spread ^ (spread >>> 15), 0xc2_b2_ae_35);
  return mixed ^ (mixed >>> 16);
}

export function hashText(seed: number, text: string, start = 0, end = text.length): number {
  let hash = seed;
  for (let i = start; i < end; i++) hash = mix(hash, text.charCodeAt(i));
  return hash;
}

export function stemOf(word: string): string {
  const lower = word.toLowerCase();
  return lower.length <= LONGEST_STEMMED && /^[a-z]+$/.test(lower) ? stem(lower) : lower;
}

export function keyOf(word: string): number {
  let key = knownKeys.get(word);
  if (key === undefined) {
    key = hashText(0x1b_87_35_93, stemOf(word));
    if (knownKeys.size >= MOST_REMEMBERED) knownKeys.clear();
    if (word.length <= LONGEST_REMEMBERED) knownKeys.set(word, key);
  }
  return key;
}

export function toUnits(text: string): Units {
  const units: Units = { text, kinds: [], keys: [], starts: [], ends: [] };
  for (let at = 0; at < text.length;) {
    const start = at;
    const first = text.codePointAt(at)!;
    const kind = kindOf(first);
    at += first > 0xff_ff ? 2 : 1;
    if (kind === SPACE) continue;
    const isWord = kind === WORD || kind === DIGIT;
    if (isWord) {
      for (let next; at < text.length && kindOf((next = text.codePointAt(at)!)) === kind;) at += next > 0xff_ff ? 2 : 1;
    }
    units.kinds.push(isWord ? WORD : kind);
    units.keys.push(isWord ? keyOf(text.slice(start, at)) : first);
    units.starts.push(start);
    units.ends.push(at);
  }
  return units;
}

export const textAt = ({ text, starts, ends }: Units, first: number, last = first): string =>
  text.slice(starts[first], ends[last]);

/** Whether nothing stands between a unit and the one before it. */
export const isJoined = ({ starts, ends }: Units, i: number): boolean => i > 0 && starts[i] === ends[i - 1];
