import { Budget } from "./budget.ts";
import { Holding } from "./holding.ts";

const SWEEP_EVERY_MS = 5000;
/** Longer than a request takes to arrive, so that it is not charged to a budget that has been forgotten. */
const FORGET_AFTER_SWEEPS = 3;

/** Every address's budget, for as long as it owes or holds anything. */
export class Budgets implements Disposable {
  heldBytes = 0;
  readonly #factor: number;
  readonly #byAddress = new Map<string, Budget>();
  /** Those that hold bytes. */
  readonly holders = new Set<Budget>();
  readonly #timer = setInterval(() => this.#sweep(), SWEEP_EVERY_MS).unref();
  #sweeps = 0;

  constructor(factor: number) {
    this.#factor = factor;
  }

  of(address: string): Budget {
    let budget = this.#byAddress.get(address);
    if (!budget) this.#byAddress.set(address, (budget = new Budget(this.#factor)));
    budget.seenInSweep = this.#sweeps;
    return budget;
  }

  hold(budget: Budget, drop: () => void): Holding {
    return new Holding(budget, this, drop);
  }

  largestHolder(): Budget {
    return this.holders.values().reduce((a, b) => (b.heldBytes > a.heldBytes ? b : a));
  }

  #sweep(): void {
    this.#sweeps++;
    for (const [address, budget] of this.#byAddress) {
      const isIdle = this.#sweeps - budget.seenInSweep > FORGET_AFTER_SWEEPS && budget.uses + budget.heldBytes === 0;
      if (isIdle && budget.settle() === 0 && budget.isLightUser) this.#byAddress.delete(address);
    }
  }

  [Symbol.dispose](): void {
    clearInterval(this.#timer);
  }
}
