/** Dates that can be read in only one way. Any other needs a pattern. */
import { badInput, quote } from "@hotboard/core";
import type { FromWallClock } from "./zones.ts";

export type DayOrder = "day first" | "month first";

/** Thrown for a date that the rest of the file, or `--date-format`, has to settle. */
export class AmbiguousDate extends Error {}

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const MONTH = `(?<month>${MONTHS.join("|")})[a-z]*\\.?`;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? | ?\([월화수목금토일]\)| [월화수목금토일]요일/i;
const TIME =
  String.raw`(?:(?:t|,? (?:at )?)(?<before>오전|오후|am|pm)? ?(?<hour>\d\d?)(?::|시 ?)(?<minute>\d\d?)분?` +
  String.raw`(?:[: ](?<second>\d\d?)(?:[.,](?<fraction>\d+))?초?)? ?(?<after>[ap]\.?m\.?)?)?` +
  String.raw` ?(?<zone>z|kst|(?:utc|gmt)(?![+-])|(?:utc|gmt)?[+-]\d\d?(?::?\d\d)?)?(?: \([a-z ]+\))?$`;

const form = (date: string): RegExp => new RegExp(`^${date}${TIME}`, "i");
const YEAR_LAST = form(String.raw`(?<first>\d\d?)[-/.] ?(?<other>\d\d?)[-/.] ?(?<year>\d{4})`);
const FORMS = [
  form(String.raw`(?<year>\d{4})[-/.년] ?(?<month>\d\d?)[-/.월] ?(?<day>\d\d?)[.일]?`),
  /^(?<year>(?:19|20)\d\d)(?<month>\d\d)(?<day>\d\d)(?:[t ]?(?<hour>\d\d)(?<minute>\d\d)(?<second>\d\d)?(?<zone>z|[+-]\d{4})?)?$/i,
  form(String.raw`(?<day>\d\d?)(?:st|nd|rd|th|\.)?[- ]${MONTH},?[- ](?<year>\d{4})`),
  form(String.raw`${MONTH} (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})`),
  YEAR_LAST,
];
/** What nearly every dump has, and quick to read. */
const ISO = /^(\d{4})-(\d\d)-(\d\d)[T ](\d\d):(\d\d):(\d\d)(?:\.(\d{3}))?(Z)?$/;
const SHORT_YEAR_OR_SERIAL = /^(\d\d?[-/. ]+(\d\d?|[a-z]{3,9})[-/. ]+\d\d?\b|\d{5}([.,]\d+)?$)/i;

/** C, Java and Twitter put the year last: `Jun 25 15:04:00 +0000 2019`. */
const CTIME = /^([a-z]{3} \d\d?) (\d\d:\d\d:\d\d(?: \S+)?) (\d{4})$/i;

const tidy = (text: string): string =>
  text.normalize("NFKC").replaceAll(/\s+/g, " ").replace(WEEKDAY, "").replace(CTIME, "$1 $3 $2");

/** MySQL's way of saying that there is no date is a date of zeros. */
export const isNoDate = (text: string): boolean => /^[-0: ]*$/.test(text);

/** Milliseconds since 1970. `local` places a time that names no zone; `order` is known for some files. */
export function parseDate(text: string, local: FromWallClock, order?: DayOrder): number {
  const iso = ISO.exec(text);
  if (iso) {
    const wall = wallClock(text, +iso[1]!, +iso[2]!, +iso[3]!, +iso[4]!, +iso[5]!, +iso[6]!) + +(iso[7] ?? 0);
    return iso[8] ? wall : local(wall);
  }
  if (/^\d{9,10}(\.\d+)?$/.test(text)) return Math.round(Number(text) * 1000);
  if (/^(1\d{12}|[3-9]\d{11})$/.test(text)) return Number(text);

  const tidied = tidy(text);
  const parts = FORMS.values()
    .map((pattern) => pattern.exec(tidied)?.groups)
    .find(Boolean);
  if (!parts) throw SHORT_YEAR_OR_SERIAL.test(tidied) ? new AmbiguousDate() : notADate(text);
  const { year, first, other, hour = "0", minute = "0", second = "0", fraction = "", zone } = parts;
  if (first && !order && +first !== +other!) throw new AmbiguousDate();
  const [month, day] = !first ? [parts.month!, parts.day!] : order === "day first" ? [other!, first] : [first, other!];
  const half = parts.before ?? parts.after;
  if (half && +hour > 12) throw notADate(text);
  const hours = half ? (+hour % 12) + (/^(p|오후)/i.test(half) ? 12 : 0) : +hour;
  const monthNumber = MONTHS.indexOf(month.toLowerCase()) + 1 || +month;
  const wall =
    wallClock(text, +year!, monthNumber, +day, hours, +minute, +second) + +fraction.padEnd(3, "0").slice(0, 3);
  return zone ? wall - offsetOf(zone) : local(wall);
}

/** For formats whose dates are in UTC unless they say otherwise. */
export function parseUtcDate(text = ""): number | null {
  try {
    return isNoDate(text) ? null : parseDate(text, (wall) => wall);
  } catch (error) {
    throw error instanceof AmbiguousDate ? notADate(text) : error;
  }
}

/** What a date such as 25/06/2019 shows about the file that it is in. */
export function orderShownBy(text: string): DayOrder | undefined {
  const { first = 0, other = 0 } = YEAR_LAST.exec(tidy(text))?.groups ?? {};
  return +first > 12 && +other <= 12 ? "day first" : +other > 12 && +first <= 12 ? "month first" : undefined;
}

function wallClock(
  text: string,
  year: number,
  month: number,
  day: number,
  hour: number,
  minute: number,
  second: number,
): number {
  const inMonth =
    month >= 1 && month <= 12 && day >= 1 && (day <= 28 || Date.UTC(year, month - 1, day) < Date.UTC(year, month));
  if (year < 1000 || !inMonth || hour > 23 || minute > 59 || second > 60) throw notADate(text);
  return Date.UTC(year, month - 1, day, hour, minute, second);
}

function offsetOf(zone: string): number {
  const [, sign = "+", hours = "0", minutes = "0"] =
    /([+-])(\d\d??)(?::?(\d\d))?$/.exec(zone.replace(/kst/i, "+09")) ?? [];
  return Number(`${sign}1`) * (+hours * 60 + +minutes) * 60_000;
}

function notADate(text: string): Error {
  return badInput(
    "createdAt",
    `${quote(text)} is not a date in a known form; for a table, --date-format describes others.`,
  );
}
