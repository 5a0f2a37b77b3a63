import { percentile } from "../report.ts";
import type { Outcome } from "./connection.ts";

export interface LoadResult {
  requests: number;
  /** Correct answers only, as are the percentiles. */
  perSecond: number;
  p50: number;
  p95: number;
  p99: number;
  refusals: number;
  refusalP50: number;
  /** All that were not answered correctly, refusals included. */
  errors: number;
  /** The first failure that was not a refusal. */
  failure: Error | undefined;
  /** The CPU time that this process spent on each request. */
  microseconds: number;
}

/** The outcomes of one load, which begins when this is made. */
export class Tally {
  readonly endsAt: number;
  readonly #seconds: number;
  readonly #cpuBefore = process.cpuUsage();
  readonly #ms = { answered: [] as number[], refused: [] as number[] };
  #requests = 0;
  #answeredInTime = 0;
  #failure: Error | undefined;

  constructor(seconds: number) {
    this.#seconds = seconds;
    this.endsAt = performance.now() + seconds * 1000;
  }

  add(outcome: Outcome, startedAt: number): void {
    const now = performance.now();
    this.#requests++;
    if (outcome instanceof Error) this.#failure ??= outcome;
    else this.#ms[outcome].push(now - startedAt);
    if (outcome === "answered" && now <= this.endsAt) this.#answeredInTime++;
  }

  result(): LoadResult {
    const { user, system } = process.cpuUsage(this.#cpuBefore);
    const { answered, refused } = this.#ms;
    return {
      requests: this.#requests,
      perSecond: this.#answeredInTime / this.#seconds,
      p50: percentile(answered, 0.5),
      p95: percentile(answered, 0.95),
      p99: percentile(answered, 0.99),
      refusals: refused.length,
      refusalP50: percentile(refused, 0.5),
      errors: this.#requests - answered.length,
      failure: this.#failure,
      microseconds: (user + system) / this.#requests,
    };
  }
}
