import pLimit, { type LimitFunction } from "p-limit";

/** Runs only so many of one key's tasks at a time, in the order that they came. */
export class KeyedQueue {
  readonly #queues = new Map<string, { inTurn: LimitFunction; size: number }>();
  readonly #concurrency: number;

  constructor(concurrency: number) {
    this.#concurrency = concurrency;
  }

  /** Running and waiting. */
  sizeOf(key: string): number {
    return this.#queues.get(key)?.size ?? 0;
  }

  async run<Result>(key: string, task: () => Promise<Result>): Promise<Result> {
    const queue = this.#queues.get(key) ?? { inTurn: pLimit(this.#concurrency), size: 0 };
    this.#queues.set(key, queue);
    queue.size++;
    try {
      return await queue.inTurn(task);
    } finally {
      if (--queue.size === 0) this.#queues.delete(key);
    }
  }
}
