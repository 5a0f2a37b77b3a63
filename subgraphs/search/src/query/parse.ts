import { compose } from "@hotboard/core";
import { fold } from "../text/fold.ts";
import { type Pattern, patternOf } from "../text/patterns.ts";
import { formsOf } from "./forms.ts";

/** A word or a phrase of a query. */
export interface Item {
  typed: Pattern;
  /** A post holds the item if it matches any of these. */
  forms: Pattern[];
}

export interface Query {
  wanted: Item[];
  excluded: Item[];
}

// A quotation mark without a partner, like any other character, is part of a word.
const ITEM = /(-(?=[^\s-]))?(?:["“]([^"“”]+)["”]|(\S+))/g;
const SENTENCE_MARKS = /^[("“'[{<「『《〈]+|[)"”'\]}>」』》〉.,!?;:。、]+$/g;
const SPACED_PHONE_NUMBER = /(?<!\S)(0\d{1,3}) (\d{3,4}) (\d{4})(?!\S)(?=[^"“”]*$)/g;
const HAN_OR_KANA = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]/u;
const JAPANESE_OR_CHINESE_PARTICLE = /^(?:[はがをにへとのでもや的了、。,?!]|から|まで|より|には|では|とは)$/;
/** A longer query is a sentence, most likely quoted, and its verbs are wanted in the form that it has them in. */
const MOST_KEYWORDS = 2;

let segmenter: Intl.Segmenter | undefined;

/** Japanese and Chinese come without spaces, so a dictionary finds their words. What it does not know stays whole. */
function splitUnspaced(text: string): string[] {
  if (!HAN_OR_KANA.test(text)) return [text];
  segmenter ??= new Intl.Segmenter("ja", { granularity: "word" });
  const words = [""];
  let previous = "";
  for (const { segment } of segmenter.segment(text)) {
    const isParticle = JAPANESE_OR_CHINESE_PARTICLE.test(segment) && words.at(-1) !== "";
    const isNewWord = [previous, segment].every((word) => word.length > 1 && HAN_OR_KANA.test(word));
    if (isParticle || isNewWord) words.push("");
    if (!isParticle) words[words.length - 1] += segment;
    previous = segment;
  }
  return words;
}

export const toWord = (text: string, anyForm: boolean): Item => ({
  typed: patternOf("part", text),
  forms: formsOf(text, anyForm),
});

const isSomething = ({ typed }: Item): boolean => typed.units.keys.length > 0;

export const toWords = (text: string, anyForm: boolean): Item[] =>
  splitUnspaced(text.replaceAll(SENTENCE_MARKS, "") || text)
    .map((word) => toWord(word, anyForm))
    .filter(isSomething);

function toPhrase(text: string): Item {
  const typed = patternOf("phrase", text);
  return { typed, forms: [typed] };
}

export function parseQuery(source: string): Query {
  const items = [...compose(source).replaceAll(SPACED_PHONE_NUMBER, "$1-$2-$3").matchAll(ITEM)];
  const areKeywords = items.filter(([, minus]) => !minus).length <= MOST_KEYWORDS;
  const [wanted, excluded]: [Item[], Item[]] = [[], []];
  for (const [, minus, phrase, word] of items) {
    const { text } = fold(phrase ?? word!);
    if (phrase !== undefined) (minus ? excluded : wanted).push(toPhrase(text));
    else if (minus) excluded.push(toWord(text, false));
    else wanted.push(...toWords(text, areKeywords));
  }
  return { wanted: wanted.filter(isSomething), excluded: excluded.filter(isSomething) };
}
