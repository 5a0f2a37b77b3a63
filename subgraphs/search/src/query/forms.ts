import { respaced } from "../text/compounds.ts";
import { startsRun, stemLength } from "../text/particles.ts";
import { type Pattern, patternOf } from "../text/patterns.ts";
import { SYLLABLE, toUnits } from "../text/units.ts";
import { isSurelyVerb, verbStemsOf } from "../text/verbs.ts";

function spacingsOf(text: string): Pattern[] {
  const { open, closed } = respaced(toUnits(text));
  return [...new Set([open, closed])].map((spelling) => patternOf("part", spelling));
}

function verbsOf(word: string, anyForm: boolean): Pattern[] {
  const stems = isSurelyVerb(word) ? verbStemsOf(word) : [];
  return stems.filter((stem) => anyForm || word === `${stem}다`).map((stem) => patternOf("verb", stem));
}

/** The ways in which a post may hold a word of a query. Unless `anyForm`, only 먹다 stands for every form of 먹다. */
export function formsOf(word: string, anyForm: boolean): Pattern[] {
  const units = toUnits(word);
  if (units.kinds.at(-1) !== SYLLABLE) return spacingsOf(word);
  const run = units.kinds.findLastIndex((_, i) => startsRun(units, i));
  const length = stemLength(units, run, units.kinds.length);
  const stem = word.slice(0, units.starts[run]! + length);
  if (run > 0) return spacingsOf(stem);
  const whole = [patternOf("part", word), ...verbsOf(word, anyForm)];
  if (stem === word) return whole;
  // 종이 and 고양이 only look like 종 and 고양 with a particle: they must not find 종류 or 고양시.
  const mayBeWhole = length === 1 || (length === 2 && word === `${stem}이`);
  return mayBeWhole ? [...whole, patternOf("stem", stem)] : [patternOf("part", stem)];
}
