import { HotboardError, Lane, now } from "@hotboard/core";
import { budgetLimits } from "../limits.ts";
import type { Holding } from "./holding.ts";

/** Who pays for an operation's work, and may have to wait for it. */
export interface Spender {
  /** Undefined when nothing is counted. */
  charge: ((ms: number) => void) | undefined;
  /** Runs one of the operation's fetches. Rejects with RATE_LIMITED once the time is spent. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result>;
}

/** The milliseconds that every address has earned so far: a little of all time, and much of the time that nobody used. */
const earned = (): number =>
  budgetLimits.shareOfTime * now() + budgetLimits.shareOfIdleTime * performance.nodeTiming.idleTime;

/** What one address has really cost this process: the time spent on it, and the bytes held for it. */
export class Budget implements Spender {
  readonly charge: Spender["charge"];
  readonly factor: number;
  readonly holdings = new Set<Holding>();
  heldBytes = 0;
  /** Its open sockets, which keep it from being forgotten. */
  sockets = 0;
  #owedMs = 0;
  #settledAt = 0;
  #fetches: Lane | undefined;
  #refusals = 0;
  #refusedSince = 0;

  constructor(factor: number) {
    this.factor = factor;
    this.charge = factor === Infinity ? undefined : (ms) => this.#charge(ms);
  }

  #charge(ms: number): void {
    if (this.#owedMs === 0) this.#settledAt = earned();
    this.#owedMs += ms;
  }

  get overdrawn(): boolean {
    return this.#owedMs > budgetLimits.burstMs * this.factor && this.settle() > budgetLimits.burstMs * this.factor;
  }

  /** Takes what it has earned off what it owes, and returns the rest. */
  settle(): number {
    if (this.#owedMs === 0) return 0;
    const total = earned();
    this.#owedMs = Math.max(0, this.#owedMs - (total - this.#settledAt) * this.factor);
    this.#settledAt = total;
    return this.#owedMs;
  }

  requireTime(): void {
    if (!this.overdrawn) return;
    const excessMs = this.#owedMs / this.factor - budgetLimits.burstMs;
    const retryAfterSeconds = Math.ceil(excessMs / budgetLimits.shareOfTime / 1000);
    const message = `This address has used its share of the server's time. Try again in ${retryAfterSeconds} s.`;
    throw new HotboardError("RATE_LIMITED", message, { retryAfterSeconds });
  }

  /** Runs work that waits for nothing, and charges its time. */
  spend<Result>(work: () => Result): Result {
    if (!this.charge) return work();
    this.requireTime();
    const startedAt = now();
    try {
      return work();
    } finally {
      this.#charge(now() - startedAt);
    }
  }

  /** Few run at once, so that their cost is known before many more have started. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    if (!this.charge) return work();
    this.#fetches ??= new Lane(budgetLimits.fetchesAtOnce * this.factor);
    return this.#fetches.run(() => (this.requireTime(), work()), 0);
  }

  /** Counts a refusal. True while the address goes on sending as if it had had none. */
  ignoresRefusals(): boolean {
    if (now() - this.#refusedSince > 1000) [this.#refusedSince, this.#refusals] = [now(), 0];
    return ++this.#refusals > budgetLimits.promptRefusalsPerSecond;
  }
}
