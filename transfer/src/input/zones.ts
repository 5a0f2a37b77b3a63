import { TZDate, tzOffset } from "@date-fns/tz";
import { quote } from "@hotboard/core";
import { FileFault } from "../entries.ts";

const DAY_MS = 86_400_000;

/** Turns a reading of a zone's clocks, given as if it were UTC, into the moment that it was. */
export type FromWallClock = (wallMs: number) => number;

export function wallClockIn(zone: string): FromWallClock {
  try {
    new Intl.DateTimeFormat("en", { timeZone: zone }).format();
  } catch {
    throw new FileFault(`--time-zone: ${quote(zone)} is not a time zone; try Asia/Seoul, UTC or +09:00.`);
  }
  // Asking for an offset is slow, so each day's is kept. Null marks the days around a change.
  const offsets = new Map<number, number | null>();
  return (wallMs) => {
    const day = Math.floor(wallMs / DAY_MS);
    if (!offsets.has(day)) {
      const [before, after] = [day - 1, day + 2].map((edge) => tzOffset(zone, new Date(edge * DAY_MS)));
      offsets.set(day, before === after ? Math.round(before! * 60_000) : null);
    }
    const offset = offsets.get(day);
    if (offset != null) return wallMs - offset;
    const wall = new Date(wallMs);
    return +new TZDate(
      wall.getUTCFullYear(),
      wall.getUTCMonth(),
      wall.getUTCDate(),
      wall.getUTCHours(),
      wall.getUTCMinutes(),
      wall.getUTCSeconds(),
      wall.getUTCMilliseconds(),
      zone,
    );
  };
}
