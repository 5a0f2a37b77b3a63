import type { ReactNode } from "react";
import { formatMoment, formatShortly } from "../i18n/format.ts";

export function Time({ at, full }: { at: string; full?: boolean }): ReactNode {
  return (
    <time dateTime={at} title={full ? undefined : formatMoment(at)}>
      {full ? formatMoment(at) : formatShortly(at)}
    </time>
  );
}
