import { compose } from "@hotboard/core";
import { fold } from "../text/fold.ts";
import { endOfRun, startsRun, stemLength } from "../text/particles.ts";
import { type Pattern, patternOf } from "../text/patterns.ts";
import { SYLLABLE } from "../text/units.ts";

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
const HAN_OR_KANA = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]/u;
const JAPANESE_OR_CHINESE_PARTICLE = /^(?:[はがをにへとのでもや的了、。,?!]|から|まで|より|には|では|とは)$/;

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

function toWord(text: string): Item {
  const typed = patternOf("part", text);
  const { units } = typed;
  const run = units.kinds.findLastIndex((_, i) => startsRun(units, i));
  if (units.kinds.at(-1) !== SYLLABLE) return { typed, forms: [typed] };
  const length = stemLength(units, run, endOfRun(units, run));
  const stem = text.slice(0, units.starts[run]! + length);
  if (stem === text) return { typed, forms: [typed] };
  // 종이 and 고양이 only look like 종 and 고양 with a particle: they must not find 종류 or 고양시.
  const mayBeWhole = run === 0 && (length === 1 || (length === 2 && text === `${stem}이`));
  return { typed, forms: mayBeWhole ? [typed, patternOf("stem", stem)] : [patternOf("part", stem)] };
}

export const toWords = (text: string): Item[] =>
  splitUnspaced(text.replaceAll(SENTENCE_MARKS, "") || text)
    .map(toWord)
    .filter(({ typed }) => typed.units.keys.length > 0);

function toPhrase(text: string): Item[] {
  const typed = patternOf("phrase", text);
  return typed.units.keys.length > 0 ? [{ typed, forms: [typed] }] : [];
}

export function parseQuery(source: string): Query {
  const query: Query = { wanted: [], excluded: [] };
  for (const [, minus, phrase, word] of compose(source).matchAll(ITEM)) {
    const { text } = fold(phrase ?? word!);
    if (phrase !== undefined) query[minus ? "excluded" : "wanted"].push(...toPhrase(text));
    else if (minus) query.excluded.push(...[toWord(text)].filter(({ typed }) => typed.units.keys.length > 0));
    else query.wanted.push(...toWords(text));
  }
  return query;
}
