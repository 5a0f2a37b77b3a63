import type { Budget, Spender } from "./budget.ts";

/** Divides the cost of a subscription's run among its subscribers. Their feed decides whether it runs at all. */
export class SharedSpender implements Spender {
  readonly #budgets: Budget[];

  constructor(budgets: Budget[]) {
    this.#budgets = budgets;
  }

  get counts(): boolean {
    return this.#budgets[0]!.counts;
  }

  get isLightUser(): boolean {
    return this.#budgets.some((budget) => budget.isLightUser);
  }

  charge(ms: number): void {
    for (const budget of this.#budgets) budget.charge(ms / this.#budgets.length);
  }

  requireTime(): void {}

  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return work();
  }
}
