import { failureOf } from "../api/failure.ts";
import { en } from "./en.ts";
import { language, t } from "./index.ts";

const isKnown = (key: string): key is keyof typeof en.error => Object.hasOwn(en.error, key);

/** The API's own message names the exact rule, but is in English and meant for developers, so it comes last. */
const EXPLAINED_BY_SERVER = ["BAD_USER_INPUT", "FORBIDDEN", "CONFLICT", "LIMIT_EXCEEDED"];

export function describeFailure(error: unknown): string {
  const { code, field, message, retryAfterSeconds } = failureOf(error);
  // A busy site names a wait too, but that is not the reader's doing.
  if (retryAfterSeconds && code !== "UNAVAILABLE") return t("error.wait", { wait: formatWait(retryAfterSeconds) });

  const specific = `${code}_${field}`;
  if (isKnown(specific)) return t(`error.${specific}`);
  const general = t(`error.${isKnown(code) ? code : "INTERNAL_SERVER_ERROR"}`);
  if (!EXPLAINED_BY_SERVER.includes(code)) return general;
  return language === "en" ? message : `${general} (${message})`;
}

function formatWait(seconds: number): string {
  const relative = new Intl.RelativeTimeFormat(language);
  if (seconds < 90) return relative.format(Math.ceil(seconds), "second");
  return seconds < 5400
    ? relative.format(Math.ceil(seconds / 60), "minute")
    : relative.format(Math.ceil(seconds / 3600), "hour");
}
