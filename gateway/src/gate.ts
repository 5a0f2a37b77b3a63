import { HotboardError } from "@hotboard/core";
import type { Lane } from "./limits.ts";

export const overloaded = (): HotboardError =>
  new HotboardError("UNAVAILABLE", "The site is too busy. Try again shortly.", { retryAfterSeconds: 1 });

/** Bounds the work that runs and the work that waits, and refuses the rest at once. */
export class Gate {
  refused = 0;
  readonly #lane: Lane;
  readonly #waiting: (() => void)[] = [];
  #running = 0;

  constructor(lane: Lane) {
    this.#lane = lane;
  }

  get idle(): boolean {
    return this.#running === 0;
  }

  async run<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.#running < this.#lane.running) {
      this.#running++;
    } else if (this.#waiting.length < this.#lane.waiting) {
      await new Promise<void>((resolve) => this.#waiting.push(resolve));
    } else {
      this.refused++;
      throw overloaded();
    }
    try {
      return await work();
    } finally {
      // The place passes straight to the next in line.
      const next = this.#waiting.shift();
      if (next) next();
      else this.#running--;
    }
  }
}
