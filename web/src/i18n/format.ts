import { locale, t } from "./index.ts";

const exact = new Intl.NumberFormat(locale);
const compact = new Intl.NumberFormat(locale, { notation: "compact", maximumSignificantDigits: 3 });
const moment = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
const day = new Intl.DateTimeFormat(locale, { dateStyle: "medium" });
const dayOfYear = new Intl.DateTimeFormat(locale, { month: "short", day: "numeric" });
const clock = new Intl.DateTimeFormat(locale, { timeStyle: "short" });

export const formatCount = (count: number): string => (count < 10_000 ? exact : compact).format(count);
export const formatMoment = (at: string): string => moment.format(new Date(at));
export const formatDay = (at: string): string => day.format(new Date(at));

/** Only the part that differs from now: today's time, this year's day, or the whole date. */
export function formatShortly(at: string): string {
  const then = new Date(at);
  const now = new Date();
  if (then.toDateString() === now.toDateString()) return clock.format(then);
  return (then.getFullYear() === now.getFullYear() ? dayOfYear : day).format(then);
}

export function describeBan({ until, reason }: { until: string | null; reason: string }): string {
  return until ? t("account.bannedUntil", { until: formatMoment(until), reason }) : t("account.banned", { reason });
}
