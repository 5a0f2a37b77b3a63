import { budgetLimits } from "../limits.ts";
import type { Budget } from "./budget.ts";
import type { Budgets } from "./budgets.ts";

/** Bytes that are in memory for one connection: a request that is still arriving, or an answer that is not yet read. */
export class Holding implements Disposable {
  bytes = 0;
  readonly #budget: Budget;
  readonly #process: Budgets;
  readonly #drop: () => void;

  /** `drop` lets go of the bytes, by ending the connection. */
  constructor(budget: Budget, process: Budgets, drop: () => void) {
    this.#budget = budget;
    this.#process = process;
    this.#drop = drop;
  }

  /** Past a limit, the holdings that have waited longest go: this address's own, or those of the one that holds most. */
  resize(bytes: number): void {
    const grows = bytes > this.bytes;
    this.#set(bytes);
    if (!grows) return;
    Holding.#trim(this.#budget);
    while (this.#process.heldBytes > budgetLimits.processBytes) {
      const [oldest] = this.#process.largestHolder().holdings!;
      oldest!.#evict();
    }
  }

  [Symbol.dispose](): void {
    this.#set(0);
  }

  #set(bytes: number): void {
    this.#budget.heldBytes += bytes - this.bytes;
    this.#process.heldBytes += bytes - this.bytes;
    this.bytes = bytes;
    if (bytes > 0) (this.#budget.holdings ??= new Set()).add(this);
    else this.#budget.holdings?.delete(this);
    if (this.#budget.heldBytes > 0) this.#process.holders.add(this.#budget);
    else this.#process.holders.delete(this.#budget);
  }

  #evict(): void {
    this.#set(0);
    this.#drop();
  }

  /** One answer may be larger than the limit, and is then not counted against the rest. */
  static #trim(budget: Budget): void {
    const limit = budgetLimits.addressBytes * budget.factor;
    if (budget.heldBytes <= limit) return;
    const outsized = budget.holdings!.values().find(({ bytes }) => bytes > limit / 2);
    for (const holding of budget.holdings!) {
      if (budget.heldBytes - (outsized?.bytes ?? 0) <= limit) break;
      if (holding !== outsized) holding.#evict();
    }
  }
}
