import { type FeedPosition, type FeedReading, hasReached, kindOfTag, type Tag, tagKind, tags } from "@hotboard/core";

/** What a value was made from, and the feed's version when its load began. */
export interface Stamp {
  version: number;
  readonly tags: readonly Tag[];
}

/** Changes are remembered in two generations of this many. A value that was not asked for during both is dropped. */
const GENERATION_TAGS = 100_000;

/** This process's view of the change feed in PostgreSQL: it tells which cached values may still be served. */
export class ChangeFeed {
  /** Counts the reads that brought a change. It means nothing to another process, which goes by `position`. */
  version = 0;
  position: FeedPosition | undefined;
  readonly #read: (since: FeedPosition | undefined) => Promise<FeedReading>;
  /** A value that is stamped before this version is unusable. */
  #floor = 0;
  /** The version at which each tag last changed. */
  #recent = new Map<Tag, number>();
  #older = new Map<Tag, number>();
  #olderUpTo = 0;
  readonly #kinds = new Float64Array(128);
  #reading = false;
  #next: PromiseWithResolvers<void> | undefined;

  constructor(read: (since: FeedPosition | undefined) => Promise<FeedReading>) {
    this.#read = read;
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
  async catchUp(position: FeedPosition | undefined): Promise<void> {
    if (!position || !hasReached(this.position, position)) await this.sync();
  }

  /** Like `sync`, for after a commit, which nothing may turn into a failure. If the feed cannot be read, no cache is trusted. */
  syncAfterWrite(): Promise<void> {
    return this.sync().catch(() => void (this.#floor = ++this.version));
  }

  /** A stamp that passes moves up to the present, so it is checked once per change and not once per read. */
  isCurrent(stamp: Stamp): boolean {
    const { version } = stamp;
    if (version === this.version) return true;
    if (version < this.#floor) return false;
    for (const tag of stamp.tags) {
      if (tag === tags.anything || this.#kinds[kindOfTag(tag)]! > version) return false;
      const changedAt = this.#recent.get(tag) ?? (version < this.#olderUpTo ? this.#older.get(tag) : 0) ?? 0;
      if (changedAt > version) return false;
    }
    stamp.version = this.version;
    return true;
  }

  async #readForWaiters(): Promise<void> {
    const waiters = this.#next!;
    this.#next = undefined;
    try {
      this.#apply(await this.#read(this.position));
      waiters.resolve();
    } catch (error) {
      waiters.reject(error);
    }
    if (this.#next) setImmediate(() => this.#readForWaiters());
    else this.#reading = false;
  }

  #apply({ tags: changed, ...position }: FeedReading): void {
    const before = this.position;
    this.position = position;
    if (position.history !== before?.history || position.after < before.after) this.#floor = ++this.version;
    if (!changed) return;
    const version = ++this.version;
    for (const text of changed.flat()) {
      const colon = text.indexOf(":");
      if (text === "*") this.#floor = version;
      else if (colon < 0) this.#kinds[kindOfTag(tagKind(text)(""))] = version;
      else this.#recent.set(tagKind(text.slice(0, colon))(text.slice(colon + 1)), version);
    }
    if (this.#recent.size < GENERATION_TAGS) return;
    this.#floor = Math.max(this.#floor, this.#olderUpTo);
    [this.#older, this.#olderUpTo, this.#recent] = [this.#recent, version, new Map()];
  }
}
