import { unavailable } from "./errors.ts";

/** Runs a few pieces of work at a time. The others wait, lowest rank first, and in order of arrival within a rank. */
export class Lane {
  #free: number;
  readonly #ranks: Set<() => void>[] = [];

  constructor(width: number) {
    this.#free = width;
  }

  get waiting(): number {
    return this.#ranks.reduce((count, rank) => count + rank.size, 0);
  }

  /** Rejects with UNAVAILABLE if the work has not started within `waitMs`. */
  async run<Result>(work: () => Promise<Result>, rank: number, waitMs?: number): Promise<Result> {
    if (this.#free > 0) this.#free--;
    else await this.#turn((this.#ranks[rank] ??= new Set()), waitMs);
    try {
      return await work();
    } finally {
      const [next] = this.#ranks.find((waiting) => waiting?.size) ?? [];
      if (next) next();
      else this.#free++;
    }
  }

  #turn(rank: Set<() => void>, waitMs: number | undefined): Promise<void> {
    return new Promise((resolve, reject) => {
      const timer = waitMs === undefined ? undefined : setTimeout(giveUp, waitMs);
      rank.add(start);
      function start(): void {
        rank.delete(start);
        clearTimeout(timer);
        resolve();
      }
      function giveUp(): void {
        rank.delete(start);
        reject(unavailable("Too much is waiting to be done. Try again shortly."));
      }
    });
  }
}
