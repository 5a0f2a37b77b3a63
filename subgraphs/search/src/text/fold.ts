import { compose } from "@hotboard/core";

/** Text with its differences of width, case and accent taken out. */
export interface Folded {
  text: string;
  /** Where a part of `text` came from. */
  sourceOf(start: number, end: number): [start: number, end: number];
}

// All but ASCII, Cyrillic small letters, kana, Hangul and common Han, which folding would leave alone.
// A half-width kana is followed by its voicing mark.
const FOLDABLE = /[^\t-~а-яぁ-ゖァ-ヺーㄱ-ㅣ一-鿿가-힣][ﾞﾟ]?/gu;

/** All but Latin, common punctuation, whole Hangul syllables and common Han, which are composed however they stand. */
const MAY_COMPOSE = /[^\t-ɏ‐-⁞■-◿、-〛ㄱ-ㅣ一-鿿가-힣]/;

/** As `compose`, which is a good part of the cost of reading a post, and which most posts do not need. */
export const composeIfNeeded = (text: string): string => (MAY_COMPOSE.test(text) ? compose(text) : text);

const folds = new Map<string, string>([["’", "'"], ["‘", "'"], ...[..."‐‑‒–−"].map((dash) => [dash, "-"] as const)]);

function foldCharacter(character: string): string {
  let folded = folds.get(character);
  if (folded === undefined) {
    folded = character
      .normalize("NFKC")
      .toUpperCase()
      .toLowerCase()
      .normalize("NFD")
      .replaceAll(/(?<=[a-z])\p{Mn}+|\p{Default_Ignorable_Code_Point}/gu, "")
      .normalize("NFC");
    if (character.length === 1) folds.set(character, folded);
  }
  return folded;
}

/** `source` must be composed (NFC). ASCII capitals are left for the caller, which lowers a word at a time. */
export function fold(source: string): Folded {
  const resized: { start: number; end: number; sourceStart: number; sourceEnd: number }[] = [];
  let growth = 0;
  const text = source.replace(FOLDABLE, (character: string, at: number) => {
    const folded = foldCharacter(character);
    if (folded.length !== character.length) {
      const start = at + growth;
      resized.push({ start, end: start + folded.length, sourceStart: at, sourceEnd: at + character.length });
      growth += folded.length - character.length;
    }
    return folded;
  });

  function sourceOfCharacter(at: number): [number, number] {
    const last = resized.findLast(({ start }) => start <= at);
    if (last && at < last.end) return [last.sourceStart, last.sourceEnd];
    const sourceAt = last ? last.sourceEnd + at - last.end : at;
    return [sourceAt, sourceAt + 1];
  }

  return { text, sourceOf: (start, end) => [sourceOfCharacter(start)[0], sourceOfCharacter(end - 1)[1]] };
}
