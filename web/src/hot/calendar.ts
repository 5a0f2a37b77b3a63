import type { HotPeriod } from "../generated/operations.ts";

export interface Calendar {
  today: string;
  timeZone: string;
}

/** Days are YYYY-MM-DD in the site's time zone. They are reckoned as UTC, where no day is longer than another. */
const dayOf = (date: Date): string => date.toISOString().slice(0, 10);

/** A day of the period that is `by` periods from that day's. */
export function stepPeriod(period: HotPeriod, day: string, by: number): string {
  const date = new Date(day);
  if (period === "MONTH") date.setUTCMonth(date.getUTCMonth() + by, 1);
  else date.setUTCDate(date.getUTCDate() + by * (period === "WEEK" ? 7 : 1));
  return dayOf(date);
}

/** Whether the period that holds `day` was over before `today`. Weeks start on Monday. */
export function isPast(period: HotPeriod, day: string, today: string): boolean {
  const start = new Date(today);
  if (period === "MONTH") start.setUTCDate(1);
  if (period === "WEEK") start.setUTCDate(start.getUTCDate() - ((start.getUTCDay() + 6) % 7));
  return day < dayOf(start);
}
