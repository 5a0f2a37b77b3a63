import { HotboardError, Lane, now } from "@hotboard/core";
import type { LaneLimits } from "./limits.ts";

const overloaded = (): HotboardError =>
  new HotboardError("UNAVAILABLE", "The site is too busy. Try again shortly.", { retryAfterSeconds: 1 });

/**
 * Sheds work by the time that it waits. A queue that has just formed is a burst, and is waited out. One that lasts is
 * overload, and then only a short wait is allowed, so that what is accepted stays fast.
 */
export class Gate {
  refused = 0;
  /** Running or waiting. */
  pending = 0;
  readonly #limits: LaneLimits;
  readonly #lane: Lane;
  #lastEmptyAt = 0;

  constructor(limits: LaneLimits) {
    this.#limits = limits;
    this.#lane = new Lane(limits.running);
  }

  /** The rest of a request that has `begun` goes first and is never shed, which would waste what has been done. */
  async run<Result>(work: () => Promise<Result>, begun = false): Promise<Result> {
    const { running, waiting, burstMs, overloadMs } = this.#limits;
    const time = now();
    if (this.pending <= running) this.#lastEmptyAt = time;
    const waitMs = Math.max(overloadMs, this.#lastEmptyAt + burstMs - time);
    let started = false;
    const start = (): Promise<Result> => ((started = true), work());
    this.pending++;
    try {
      if (begun) return await this.#lane.run(start, 0);
      if (this.pending > running + waiting) throw overloaded();
      return await this.#lane.run(start, 1, waitMs);
    } catch (error) {
      if (started) throw error;
      this.refused++;
      throw overloaded();
    } finally {
      this.pending--;
    }
  }
}
