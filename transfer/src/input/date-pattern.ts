import { tz } from "@date-fns/tz";
import { badInput, quote } from "@hotboard/core";
import { parse } from "date-fns/parse";
import { FileFault } from "../entries.ts";
import type { FromWallClock } from "./zones.ts";

/** Day 0 of a spreadsheet, which counts days and writes the time as a fraction. */
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);

/** Reads dates by a Unicode pattern such as `M/d/yyyy H:mm`, or as a spreadsheet's day numbers with `excel`. */
export function patternReader(pattern: string, local: FromWallClock): (text: string) => number {
  const mismatch = (text: string): Error =>
    badInput("createdAt", `${quote(text)} does not fit --date-format ${quote(pattern)}.`);
  if (pattern.toLowerCase() === "excel") {
    return (text) => {
      if (!/^\d{1,5}([.,]\d+)?$/.test(text)) throw mismatch(text);
      return local(SPREADSHEET_EPOCH + Math.round(Number(text.replace(",", ".")) * 86_400) * 1000);
    };
  }

  const symbols = pattern.replaceAll(/'[^']*'/g, "");
  const isTimestamp = /^[tT]$/.test(symbols);
  if (
    !isTimestamp &&
    (![/y/, /[ML]/, /d/].every((symbol) => symbol.test(symbols)) || (/[hK]/.test(symbols) && !/[abB]/.test(symbols)))
  ) {
    throw new FileFault(
      `--date-format ${quote(pattern)} needs y for the year, M for the month and d for the day, and H for the hour unless it has a for AM and PM: for example "M/d/yyyy H:mm".`,
    );
  }
  const hasZone = isTimestamp || /[xX]/.test(symbols);
  // Two digits mean the year nearest to this one, and so the latest that is not far in the future.
  const reference = new Date(Date.UTC(new Date().getUTCFullYear() - 45, 0));
  const options = { in: tz("UTC") };
  return (text) => {
    let date: Date;
    try {
      const spelled = text.replaceAll(/\s+/g, " ");
      date = parse(
        /a/.test(symbols) ? spelled.replace("오전", "AM").replace("오후", "PM") : spelled,
        pattern,
        reference,
        options,
      );
    } catch (error) {
      throw new FileFault(`--date-format ${quote(pattern)}: ${(error as Error).message}`);
    }
    if (!(date.getUTCFullYear() >= 1000)) throw mismatch(text);
    return hasZone ? +date : local(+date);
  };
}
