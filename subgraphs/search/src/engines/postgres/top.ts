interface Entry {
  id: bigint;
  score: number;
}

const byRank = (a: Entry, b: Entry): number => b.score - a.score || (a.id > b.id ? -1 : 1);

/** Keeps the `limit` highest scores that it is offered, and the highest ids among equals. */
export class Top {
  /** The last of a full set, as of the latest `settle`. Nothing below it can enter. */
  floor: Entry = { id: -1n, score: -Infinity };
  readonly #entries: Entry[] = [];
  readonly #limit: number;

  constructor(limit: number) {
    this.#limit = limit;
  }

  offer(id: bigint, score: number): void {
    if (score < this.floor.score || (score === this.floor.score && id < this.floor.id)) return;
    if (this.#entries.push({ id, score }) >= 4 * this.#limit) this.settle();
  }

  /** The entries so far, best first. */
  settle(): Entry[] {
    this.#entries.sort(byRank).splice(this.#limit);
    this.floor = this.#entries[this.#limit - 1] ?? this.floor;
    return this.#entries;
  }

  ids(): string[] {
    return this.settle().map(({ id }) => String(id));
  }
}
