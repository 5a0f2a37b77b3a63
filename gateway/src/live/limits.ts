import { HotboardError, type SharedHoldings, type Siblings } from "@hotboard/core";

/** Multiplied by the rate limit factor. A school or a mobile carrier puts many people behind one address. */
export const CAPS = {
  "sockets from one address": 2048,
  "subscriptions from one address": 8192,
  "operations on one socket": 50,
} as const;

type Cap = keyof typeof CAPS;

/** A subscription's message is kept for as long as it runs, so it must be far smaller than a request may be. */
export const SUBSCRIPTION_BYTES = 16 * 1024;

/** Pushes wait for a congested socket. Answers cannot, so they are what could fill this. It bounds one result too. */
export const LARGEST_BACKLOG = 8 * 2 ** 20;

/** Counts what each client holds open. */
export class Quota {
  readonly #cap: Cap;
  readonly #limit: number;
  readonly #held = new Map<unknown, number>();
  readonly #shared: SharedHoldings | undefined;

  /** With `siblings`, holders are names, and the cap is on what they hold in all processes. */
  constructor(cap: Cap, factor: number, siblings?: Siblings) {
    this.#cap = cap;
    this.#limit = CAPS[cap] * factor;
    this.#shared = siblings?.holdings(cap, this.#limit);
  }

  /** Throws LIMIT_EXCEEDED when the holder has none left. */
  take(holder: unknown): Disposable {
    const held = this.#held.get(holder) ?? 0;
    if (held + (this.#shared?.elsewhere(String(holder)) ?? 0) >= this.#limit) {
      throw new HotboardError("LIMIT_EXCEEDED", `Too many open ${this.#cap}: the limit is ${this.#limit}.`);
    }
    this.#count(holder, held + 1);
    return { [Symbol.dispose]: () => this.#count(holder, this.#held.get(holder)! - 1) };
  }

  #count(holder: unknown, held: number): void {
    this.#shared?.report(String(holder), held);
    if (held === 0) this.#held.delete(holder);
    else this.#held.set(holder, held);
  }
}
