import { now, tags } from "@hotboard/core";

export interface Change {
  n: number;
  tags: string[];
}

/** What a value was made from, and the newest change that its load could have seen. */
export interface Stamp {
  n: number;
  readonly tags: readonly string[];
}

/** Longer than any entry lives, so forgetting a change costs no hit. */
const REMEMBER_MS = 10 * 60_000;
const REMEMBER_TAGS = 200_000;

/** This process's copy of the change log in PostgreSQL: it tells which cached values may still be served. */
export class ChangeLog {
  #seen = 0;
  /** Nothing is known about changes up to this one, so a value stamped before it is unusable. */
  #floor = 0;
  /** Oldest first. */
  readonly #changed = new Map<string, { n: number; at: number }>();
  readonly #read: (after: number) => Promise<Change[]>;
  #reading = false;
  #next: PromiseWithResolvers<void> | undefined;

  constructor(read: (after: number) => Promise<Change[]>) {
    this.#read = read;
  }

  get seen(): number {
    return this.#seen;
  }

  /**
   * Resolves once every change committed before this call is known. A read that is already on its way may have
   * missed one, so callers wait for the next read, which all of them share.
   */
  sync(): Promise<void> {
    this.#next ??= Promise.withResolvers();
    if (!this.#reading) {
      this.#reading = true;
      setImmediate(() => this.#readForWaiters());
    }
    return this.#next.promise;
  }

  /** Like `sync`, but free when another process's position has been reached already. */
  async catchUp(n: number): Promise<void> {
    if (this.#seen < n) await this.sync();
  }

  /** A stamp that passes moves up to the present, so it is checked once per change and not once per read. */
  isCurrent(stamp: Stamp): boolean {
    if (stamp.n === this.#seen) return true;
    if (stamp.n < this.#floor || stamp.n > this.#seen) return false;
    for (const tag of stamp.tags) {
      if (tag === tags.anything || (this.#changed.get(tag)?.n ?? 0) > stamp.n) return false;
    }
    stamp.n = this.#seen;
    return true;
  }

  async #readForWaiters(): Promise<void> {
    const waiters = this.#next!;
    this.#next = undefined;
    try {
      for (const change of await this.#read(this.#seen)) this.#apply(change);
      waiters.resolve();
    } catch (error) {
      waiters.reject(error);
    }
    if (this.#next) setImmediate(() => this.#readForWaiters());
    else this.#reading = false;
  }

  #apply({ n, tags: changedTags }: Change): void {
    // A gap: the log was pruned, or PostgreSQL has been restored or replaced (prisma/sql/12-changes.sql).
    if (n > this.#seen + 1) this.#floor = n - 1;
    if (changedTags.includes(tags.everything)) this.#floor = n;
    this.#seen = n;
    const at = now();
    for (const tag of changedTags) {
      this.#changed.delete(tag);
      this.#changed.set(tag, { n, at });
    }
    for (const [tag, change] of this.#changed) {
      if (this.#changed.size <= REMEMBER_TAGS && at - change.at < REMEMBER_MS) break;
      this.#changed.delete(tag);
      this.#floor = Math.max(this.#floor, change.n);
    }
  }
}
