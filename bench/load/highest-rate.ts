import { formatNumber } from "../report.ts";
import { type Load, openLoop } from "./drive.ts";
import type { LoadResult } from "./tally.ts";

export const P95_MS = 19;
/** Halving the gap this often ends within 2% of the capacity. */
const STEPS = 6;

/** The best open load below `capacity` that had no failure, kept up, and had its p95 under the limit. */
export async function highestRate(begin: () => Promise<Load>, capacity: number): Promise<LoadResult | undefined> {
  let [low, high] = [0, capacity];
  let best: LoadResult | undefined;
  for (let step = 0; step < STEPS; step++) {
    const rate = (low + high) / 2;
    const result = await openLoop(await begin(), rate);
    console.log(`  Offered ${formatNumber(rate)}/s: p95 ${formatNumber(result.p95)} ms, ${result.errors} errors`);
    if (result.errors === 0 && result.unsent < result.requests / 100 && result.p95 < P95_MS)
      [low, best] = [rate, result];
    else high = rate;
  }
  return best;
}
