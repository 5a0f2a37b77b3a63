import { tzOffset } from "@date-fns/tz";

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

/** A calendar date, in days since 1970. */
export type Day = number;

export type CalendarPeriod = "DAY" | "WEEK" | "MONTH";

/** Hours since 1970. */
export const currentHour = (): number => Math.floor(Date.now() / HOUR_MS);

export function dayAt(epochMs: number, timeZone: string): Day {
  return Math.floor((epochMs + tzOffset(timeZone, new Date(epochMs)) * 60_000) / DAY_MS);
}

/** From YYYY-MM-DD. */
export const parseDay = (date: string): Day => Date.parse(date) / DAY_MS;

/** The first and last day of the period that holds this day. */
export function periodAround(period: CalendarPeriod, day: Day): [Day, Day] {
  if (period === "DAY") return [day, day];
  const date = new Date(day * DAY_MS);
  if (period === "WEEK") {
    const monday = day - ((date.getUTCDay() + 6) % 7);
    return [monday, monday + 6];
  }
  const first = day - date.getUTCDate() + 1;
  return [first, date.setUTCMonth(date.getUTCMonth() + 1, 0) / DAY_MS];
}
