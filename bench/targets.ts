import { type Cell, formatNumber } from "./report.ts";

/** A row of the table that ends a run. */
export type Target = Record<"Work" | "Measured" | "Target" | "Verdict", Cell>;

function row(work: string, value: number, unit: string, target: string, met: boolean): Target {
  return { Work: work, Measured: formatNumber(value) + unit, Target: target + unit, Verdict: met ? "meets" : "MISSES" };
}

export const atLeast = (work: string, value: number, least: number, unit: string): Target =>
  row(work, value, unit, `at least ${least}`, value >= least);

export const under = (work: string, value: number, limit: number, unit: string): Target =>
  row(work, value, unit, `under ${limit}`, value < limit);

/** What `--targets` runs: each suite that has a target, with the workloads and systems that it takes. */
export const TARGET_RUNS: Record<string, { only?: RegExp; systems?: RegExp }> = {
  "page-views": { only: /page views|highest rate|like to push/i },
  reads: { only: /app's article|uniform: board page/i, systems: /hotboard|hive/i },
  writes: { only: /views across many/i, systems: /hotboard|floor/i },
  overload: {},
  "worst-caller": {},
};
