import { type Failure, failureOf } from "../api/failure.ts";
import { en } from "./en.ts";
import { language, t } from "./index.ts";

const isIn = <Texts extends object>(texts: Texts, key: string): key is keyof Texts & string =>
  Object.hasOwn(texts, key);

/** These could be about any of a form's fields, so the field is named. */
const TEXT_RULES = ["BLANK", "TOO_SHORT", "TOO_LONG", "INVALID_CHARACTER", "NOT_ONE_LINE"];

export const describeFailure = (error: unknown): string => describeRefusal(failureOf(error));

/** The API's own message is in English and meant for developers, so it is never shown. */
export function describeRefusal({ code, reason, field, min, max = 0, retryAfterSeconds }: Partial<Failure>): string {
  const wait = formatWait(retryAfterSeconds ?? 0);
  if (reason && isIn(en.reason, reason)) {
    const text = t(`reason.${reason}`, { min, max, wait, megabytes: max / 2 ** 20 });
    return field && isIn(en.field, field) && TEXT_RULES.includes(reason) ? `${t(`field.${field}`)}: ${text}` : text;
  }
  // A busy site names a wait too, but that is not the reader's doing.
  if (retryAfterSeconds && code !== "UNAVAILABLE") return t("error.wait", { wait });
  return t(`error.${code && isIn(en.error, code) ? code : "INTERNAL_SERVER_ERROR"}`);
}

function formatWait(seconds: number): string {
  const relative = new Intl.RelativeTimeFormat(language);
  if (seconds < 90) return relative.format(Math.ceil(seconds), "second");
  return seconds < 5400
    ? relative.format(Math.ceil(seconds / 60), "minute")
    : relative.format(Math.ceil(seconds / 3600), "hour");
}
