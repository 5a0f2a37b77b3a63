import { type Pattern, patternOf } from "../text/patterns.ts";

const ALPHABET = [..."abcdefghijklmnopqrstuvwxyz"];
const FIRST_SYLLABLE = 0xac_00;
/** A syllable's code counts in these three places: its initial, its vowel and its final. */
const JAMO_PLACES = [
  { step: 588, choices: 19 },
  { step: 28, choices: 21 },
  { step: 1, choices: 28 },
];

function lettersReplacing(character: string): string[] {
  const code = character.charCodeAt(0) - FIRST_SYLLABLE;
  if (code < 0) return ALPHABET;
  return JAMO_PLACES.flatMap(({ step, choices }) => {
    const without = code - (Math.floor(code / step) % choices) * step;
    return Array.from({ length: choices }, (_, jamo) => String.fromCharCode(FIRST_SYLLABLE + without + jamo * step));
  });
}

/**
 * What may have been meant by an English word or a Korean stem, if one letter of it was mistyped, added, left out
 * or swapped with the next. A shorter word is one letter away from too many others.
 */
export function respellings({ units }: Pattern): Pattern[] {
  const word = units.text.toLowerCase();
  const isEnglish = /^[a-z]{4,20}$/.test(word);
  if (!isEnglish && !/^[가-힣]{2,8}$/.test(word)) return [];
  const spellings = new Set<string>();
  for (let i = 0; i <= word.length; i++) {
    const [before, here = "", after] = [word.slice(0, i), word[i], word.slice(i + 1)];
    if (isEnglish) for (const letter of ALPHABET) spellings.add(before + letter + here + after);
    if (!here) break;
    for (const letter of lettersReplacing(here)) spellings.add(before + letter + after);
    if (word.length > 2) spellings.add(before + after).add(before + after.slice(0, 1) + here + after.slice(1));
  }
  spellings.delete(word);
  return [...spellings].map((spelling) => patternOf(isEnglish ? "part" : "stem", spelling));
}
