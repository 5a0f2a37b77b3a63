import type { SharedSpending } from "./siblings.ts";

interface Window {
  endsAt: number;
  spent: number;
  /** Spent here, and not yet told to the others. */
  unshared: number;
}

export interface SpendingRule {
  limit: number;
  seconds: number;
  /** A key that has spent less is kept from the others, so that ordinary readers cost no messages. */
  shareFrom: number;
}

/** The same in every process of a machine, and never stepped. */
function machineTime(): number {
  const [seconds, nanoseconds] = process.hrtime();
  return seconds * 1000 + Math.floor(nanoseconds / 1e6);
}

/** A rate limit's windows, counted in memory by each process and added up from what they tell each other. */
export class Spending implements SharedSpending {
  readonly #rule: SpendingRule;
  readonly #share: (key: string, points: number, endsAt: number) => void;
  readonly #windows = new Map<string, Window>();
  #sweepAt = 0;

  constructor(rule: SpendingRule, share: (key: string, points: number, endsAt: number) => void = () => {}) {
    this.#rule = rule;
    this.#share = share;
  }

  spend(key: string, points: number): number {
    const now = machineTime();
    const window = this.#windowOf(key, now, now + this.#rule.seconds * 1000);
    const wasOpen = window.spent <= this.#rule.limit;
    window.spent += points;
    // The first refusal is shared too, and a flood after it costs the others nothing.
    if (wasOpen) this.#note(key, window, points);
    return window.spent > this.#rule.limit ? window.endsAt - now : 0;
  }

  refund(key: string, points: number): void {
    const window = this.#windows.get(key);
    if (!window) return;
    window.spent -= points;
    this.#note(key, window, -points);
  }

  receive(key: string, points: number, endsAt: number): void {
    const now = machineTime();
    if (endsAt <= now) return;
    const window = this.#windowOf(key, now, endsAt);
    window.spent += points;
    // With windows that ended at different times, a client could take a whole allowance from each process in turn.
    window.endsAt = Math.max(window.endsAt, endsAt);
  }

  #note(key: string, window: Window, points: number): void {
    window.unshared += points;
    if (window.spent < this.#rule.shareFrom && window.unshared >= 0) return;
    this.#share(key, window.unshared, window.endsAt);
    window.unshared = 0;
  }

  #windowOf(key: string, now: number, endsAt: number): Window {
    if (now >= this.#sweepAt) this.#sweep(now);
    let window = this.#windows.get(key);
    if (!window || window.endsAt <= now) this.#windows.set(key, (window = { endsAt, spent: 0, unshared: 0 }));
    return window;
  }

  #sweep(now: number): void {
    this.#sweepAt = now + this.#rule.seconds * 1000;
    for (const [key, { endsAt }] of this.#windows) if (endsAt <= now) this.#windows.delete(key);
  }
}
