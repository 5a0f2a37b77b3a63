import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** Seeded draws, so that a run can be repeated. */
export class Random {
  readonly #engine: ReturnType<typeof xoroshiro128plus>;

  constructor(seed: number) {
    this.#engine = xoroshiro128plus(seed);
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    return (this.#engine.next() >>> 0) / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  between(least: number, most: number): number {
    return least + this.below(most - least + 1);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)]!;
  }

  /** Draws 0 to `size - 1`, where `k` is `k + 1` times rarer than 0 (Zipf, s = 1). */
  zipf(size: number): () => number {
    const cumulative = new Float64Array(size);
    for (let k = 0, sum = 0; k < size; k++) cumulative[k] = sum += 1 / (k + 1);
    return () => {
      const target = this.fraction() * cumulative[size - 1]!;
      let [low, high] = [0, size - 1];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (cumulative[middle]! < target) low = middle + 1;
        else high = middle;
      }
      return low;
    };
  }
}
