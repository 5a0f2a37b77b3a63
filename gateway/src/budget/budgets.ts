import { Budget } from "./budget.ts";
import { Holding } from "./holding.ts";

const SETTLE_EVERY_MS = 1000;
const FORGET_AFTER_ROUNDS = 120;

/** Every address's budget, for as long as it owes or holds anything. */
export class Budgets implements Disposable {
  heldBytes = 0;
  readonly #factor: number;
  readonly #byAddress = new Map<string, { budget: Budget; seenInRound: number }>();
  readonly #timer = setInterval(() => this.#settle(), SETTLE_EVERY_MS).unref();
  #round = 0;

  constructor(factor: number) {
    this.#factor = factor;
  }

  of(address: string): Budget {
    let known = this.#byAddress.get(address);
    if (!known) this.#byAddress.set(address, (known = { budget: new Budget(this.#factor), seenInRound: 0 }));
    known.seenInRound = this.#round;
    return known.budget;
  }

  hold(budget: Budget, drop: () => void): Holding {
    return new Holding(budget, this, drop);
  }

  largestHolder(): Budget {
    return this.#byAddress.values().reduce((a, b) => (b.budget.heldBytes > a.budget.heldBytes ? b : a)).budget;
  }

  #settle(): void {
    this.#round++;
    for (const [address, { budget, seenInRound }] of this.#byAddress) {
      const isClear = budget.settle() === 0 && budget.heldBytes === 0 && budget.sockets === 0;
      // By then no request of its is still running.
      if (isClear && this.#round - seenInRound > FORGET_AFTER_ROUNDS) this.#byAddress.delete(address);
    }
  }

  [Symbol.dispose](): void {
    clearInterval(this.#timer);
  }
}
