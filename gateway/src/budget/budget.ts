import { HotboardError, Lane, metered, now } from "@hotboard/core";
import { budgetLimits } from "../limits.ts";
import type { Holding } from "./holding.ts";

export type FetchKind = keyof typeof budgetLimits.fetchesAtOnce;

/** Who pays for an operation's work, and may have to wait for it. */
export interface Spender {
  /** False when limits are off, and nothing need be timed. */
  readonly counts: boolean;
  /** It has spent little lately. */
  readonly isLightUser: boolean;
  charge(ms: number): void;
  /** Throws RATE_LIMITED once the time is spent. */
  requireTime(): void;
  /** Runs one of the operation's fetches. */
  inTurn<Result>(work: () => Promise<Result>, kind: FetchKind): Promise<Result>;
}

const { nodeTiming } = performance;

/** The milliseconds that every address has earned so far: a little of all time, and much of the time that nobody used. */
const earned = (): number => budgetLimits.shareOfTime * now() + budgetLimits.shareOfIdleTime * nodeTiming.idleTime;

/** Earnings are taken off once this much has been charged, so that a long quiet time pays for no more than that. */
const SETTLE_EVERY_MS = 5;

/** What one address has really cost this process: the time spent on it, and the bytes held for it. */
export class Budget implements Spender {
  readonly factor: number;
  /** Oldest first. Most addresses never have one. */
  holdings: Set<Holding> | undefined;
  heldBytes = 0;
  subscriptionBytes = 0;
  /** Its open sockets and running fetches, which keep it from being forgotten. */
  uses = 0;
  seenInSweep = 0;
  #owedMs = 0;
  #timedUntil = -Infinity;
  #unsettledMs = 0;
  #earnedAtSettling = 0;
  #lanes: Partial<Record<FetchKind, Lane>> | undefined;
  #refusals = 0;
  #refusedSince = 0;

  constructor(factor: number) {
    this.factor = factor;
  }

  get counts(): boolean {
    return this.factor !== Infinity;
  }

  get isLightUser(): boolean {
    return now() > this.#timedUntil;
  }

  get overdrawn(): boolean {
    const burstMs = budgetLimits.burstMs * this.factor;
    return this.#owedMs > burstMs && this.settle() > burstMs;
  }

  charge(ms: number): void {
    if (this.counts && (this.#unsettledMs += ms) >= SETTLE_EVERY_MS) this.settle(ms);
  }

  /** Takes what it has earned off what it owes, but not off `latestMs`, which it has only just spent. Returns the rest. */
  settle(latestMs = 0): number {
    if (!this.counts) return 0;
    const total = earned();
    const before = this.#owedMs + this.#unsettledMs - latestMs;
    this.#owedMs = Math.max(0, before - (total - this.#earnedAtSettling) * this.factor) + latestMs;
    this.#earnedAtSettling = total;
    this.#unsettledMs = 0;
    if (this.#owedMs > budgetLimits.lightUseMs * this.factor) this.#timedUntil = now() + budgetLimits.timedForMs;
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
    this.requireTime();
    const startedAt = now();
    try {
      return work();
    } finally {
      this.charge(now() - startedAt);
    }
  }

  /** For a route, whose statements are its own. */
  spendAsync<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.counts ? metered({ charge: (ms) => this.charge(ms), chargeWait() {} }, work) : work();
  }

  /** Few run at once, so that their cost is known before many more have started. */
  async inTurn<Result>(work: () => Promise<Result>, kind: FetchKind): Promise<Result> {
    if (!this.counts) return work();
    const lane = ((this.#lanes ??= {})[kind] ??= new Lane(budgetLimits.fetchesAtOnce[kind] * this.factor));
    this.uses++;
    try {
      return await lane.run(work, 0, budgetLimits.fetchWaitMs);
    } finally {
      if (--this.uses === 0) this.#lanes = undefined;
    }
  }

  /** Counts a refusal. True while the address goes on sending as if it had had none. */
  ignoresRefusals(): boolean {
    if (now() - this.#refusedSince > 1000) [this.#refusedSince, this.#refusals] = [now(), 0];
    return ++this.#refusals > budgetLimits.promptRefusalsPerSecond;
  }
}
