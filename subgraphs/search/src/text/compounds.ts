import { endOfRun, startsRun, stemLength } from "./particles.ts";
import { isJoined, keyOf, SYLLABLE, textAt, type Units, WORD } from "./units.ts";

/** Units `first` to `last`, as they would be written without what parts them: wifi for wi-fi. */
export interface ClosedForm {
  first: number;
  last: number;
  text: string;
  key: number;
}

const HYPHEN = 0x2d;
/** More parts than this make an address or an id, not a word. */
const MOST_PARTS = 5;
/** With fewer, it is more likely a range or a score, and 3-4 is not 34. */
const FEWEST_DIGITS = 7;
const PHONE_NUMBER = /0\d{1,3}(?:[-.)]\s*|\s+)\d{3,4}(?:[-.]|\s+)\d{4}(?!\d)/y;

const isNumber = ({ text, starts }: Units, i: number): boolean => text[starts[i]!]! <= "9";

export const isSpacedScript = ({ kinds }: Units, i: number): boolean => kinds[i] === WORD || kinds[i] === SYLLABLE;

/** Whether unit `i` is a hyphen that touches a word on each side. */
export const isHyphen = (units: Units, i: number): boolean =>
  units.keys[i] === HYPHEN &&
  isJoined(units, i) &&
  isJoined(units, i + 1) &&
  isSpacedScript(units, i - 1) &&
  isSpacedScript(units, i + 1);

/** Whether unit `i` is a Korean word of one syllable, with or without particles. */
export const isShortWord = (units: Units, i: number): boolean =>
  startsRun(units, i) && stemLength(units, i, endOfRun(units, i)) === 1;

/** The parts of the phone number, or of the hyphenated word or number, that starts at unit `first`. */
function partsFrom(units: Units, first: number): number[] {
  const { text, kinds, starts } = units;
  const parts = [first];
  PHONE_NUMBER.lastIndex = starts[first]!;
  if (text[starts[first]!] === "0" && PHONE_NUMBER.test(text)) {
    for (let i = first + 1; starts[i]! < PHONE_NUMBER.lastIndex; i++) if (kinds[i] === WORD) parts.push(i);
    return parts;
  }
  const continues = (i: number): boolean =>
    isHyphen(units, i - 1) && kinds[i] === WORD && isNumber(units, i) === isNumber(units, first);
  for (let i = first + 2; continues(i); i += 2) parts.push(i);
  return parts;
}

/** Each hyphenated word and phone number as a whole, followed by each two neighbouring parts of it. */
export function closedFormsOf(units: Units): ClosedForm[] {
  const forms: ClosedForm[] = [];
  function add(parts: number[]): void {
    const text = parts.map((i) => textAt(units, i)).join("");
    if (isNumber(units, parts[0]!) && text.length < FEWEST_DIGITS) return;
    forms.push({ first: parts[0]!, last: parts.at(-1)!, text, key: keyOf(text) });
  }
  for (let i = 0; i < units.kinds.length; i++) {
    if (units.kinds[i] !== WORD || (units.keys[i + 1] !== HYPHEN && units.text[units.starts[i]!] !== "0")) continue;
    const parts = partsFrom(units, i);
    i = parts.at(-1)!;
    if (parts.length === 1 || parts.length > MOST_PARTS) continue;
    add(parts);
    if (parts.length > 2) for (let n = 1; n < parts.length; n++) add(parts.slice(n - 1, n + 1));
  }
  return forms;
}

/** The other ways to write a hyphenated word or a phone number: well known and wellknown for well-known. */
export function respaced(units: Units): { open: string; closed: string } {
  const forms = closedFormsOf(units);
  let [open, closed] = ["", ""];
  units.keys.forEach((_, i) => {
    const text = units.text.slice(units.ends[i - 1] ?? 0, units.ends[i]);
    const isInWord = isHyphen(units, i) && !(isNumber(units, i - 1) && isNumber(units, i + 1));
    const isInForm = units.kinds[i] !== WORD && forms.some(({ first, last }) => first < i && i < last);
    open += isInWord ? " " : text;
    if (!isInWord && !isInForm) closed += text;
  });
  return { open, closed };
}
