import { badInput, quote } from "@hotboard/core";

/** A count is whole, so `1,234` and `1.234` can only be grouped digits, and any fraction must be zero. */
const GROUPED = /^[+-]?[1-9]\d{0,2}(?:(?:[, '’]\d{2,3})*[, '’]\d{3}(?:\.0+)?|(?:[. ]\d{3})+(?:,0+)?)$/;
const PLAIN = /^[+-]?\d+(?:[.,]0+)?$/;
const UNIT = /(?<=\d) ?(회|개|명|건|(like|view|vote|hit)s?)$/i;
/** One, or a thousand. */
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2}\.000$/;

/** Reads a number of likes or views as people and spreadsheets write it. Nothing is 0. */
export function parseCount(field: string, value: string | undefined): number {
  if (!value || /^\d+$/.test(value)) return Number(value ?? 0);
  const text = value.normalize("NFKC").trim().replace("−", "-").replace(UNIT, "");
  // A spreadsheet's 1.23E+06 has lost digits; 1.234E+03 has not.
  const [, decimals = "", exponent] = /^\d(?:\.(\d+))?e\+?(\d\d?)$/i.exec(text) ?? [];
  if (exponent && decimals.length >= Number(exponent) && Number.isInteger(Number(text))) return Number(text);
  if (AMBIGUOUS.test(text) || !(GROUPED.test(text) || PLAIN.test(text))) {
    throw badInput(field, `${quote(text)} is not plainly a whole number; write it in digits alone.`);
  }
  const whole = GROUPED.test(text)
    ? text.replace(/(?<=,.*)\.0+$|(?<=\..*),0+$|(?<=[ '’].*)[.,]0+$/, "")
    : text.replace(/[.,]0+$/, "");
  return Number(whole.replaceAll(/[^\d-]/g, ""));
}
