import { setImmediate as nextTurn } from "node:timers/promises";
import { now, ownTurn, type ReadScope, sizeOf } from "@hotboard/core";
import { LRUCache } from "lru-cache";
import { AdmissionFilter } from "./admission-filter.ts";
import type { Cache, CacheCounts, CacheSpec } from "./cache.ts";
import type { ChangeFeed } from "./change-feed.ts";
import type { Entry } from "./entry.ts";
import { type Demand, Source, type SourceDeps } from "./source.ts";

const LARGEST_BATCH = 1000;
/** An entry's own fields, its tags and its place in the LRU. */
const ENTRY_BYTES = 280;

/** One trip to the source. Keys are added to it during one turn of the event loop, whichever requests want them. */
interface Batch<Key, Value> extends Demand<Key> {
  /** Infinity while it takes keys. */
  sentAt: number;
  entries: Promise<Map<Key, Entry<Value>>>;
}

/** Concurrent misses for a key share one load, and misses for different keys share one batch. */
export class CoalescingCache<Key extends string, Value> implements Cache<Key, Value> {
  readonly #spec: CacheSpec<Key, Value>;
  readonly #source: Source<Key, Value>;
  readonly #changes: ChangeFeed;
  readonly #counts: CacheCounts;
  readonly #entries: LRUCache<Key, Entry<Value>>;
  readonly #admission: AdmissionFilter;
  /** The latest batch of each key that is being fetched. */
  readonly #batches = new Map<Key, Batch<Key, Value>>();
  #open: Batch<Key, Value> | undefined;

  constructor(spec: CacheSpec<Key, Value>, deps: SourceDeps, counts: CacheCounts) {
    this.#spec = spec;
    this.#source = new Source(spec, deps, counts);
    this.#changes = deps.changes;
    this.#counts = counts;
    this.#entries = new LRUCache({
      maxSize: Math.ceil((spec.maxMegabytes ?? 8) * 2 ** 20),
      sizeCalculation: ({ value }, key) => ENTRY_BYTES + sizeOf(key) + sizeOf(value),
    });
    this.#admission = new AdmissionFilter(this.#entries);
  }

  peek(key: Key, scope: ReadScope): Value | null | undefined {
    const entry = this.#entries.get(key);
    if (!entry || !this.#changes.isCurrent(entry)) return undefined;
    if (this.#spec.aged) {
      const time = now();
      if (time >= entry.expiresAt || entry.readAt < scope.notBefore) return undefined;
      if (time >= entry.staleAt && !this.#batches.has(key)) this.#addToBatch(key, -Infinity);
    }
    this.#counts.memoryHits++;
    return use(entry, scope);
  }

  async get(key: Key, scope: ReadScope): Promise<Value | null> {
    const value = this.peek(key, scope);
    return value === undefined ? ((await this.#fetch([key], scope, true))[0] as Value | null) : value;
  }

  async getMany(keys: readonly Key[], scope: ReadScope): Promise<(Value | null)[]> {
    const hits = keys.map((key) => this.peek(key, scope));
    const misses = keys.filter((_, i) => hits[i] === undefined);
    return fillGaps(hits, misses.length > 0 ? await this.#fetch(misses, scope, true) : []);
  }

  /**
   * A batch that is sent after this call brings values that are new enough. One that has been sent already may have
   * missed a change that the caller knows of, and which tags matter shows only in the value. So the caller waits for
   * it, checks what it brought, and adds any key that will not do to the next batch.
   */
  async #fetch(keys: Key[], scope: ReadScope, mayJoin: boolean): Promise<(Value | null)[]> {
    const calledAt = now();
    const { version } = this.#changes;
    const { notBefore } = scope;
    const batches = keys.map((key) => {
      const batch = this.#batches.get(key);
      const joins = batch && batch.sentAt !== Infinity && mayJoin && (!this.#spec.aged || batch.sentAt >= notBefore);
      if (joins || batch?.sentAt === Infinity) this.#counts.coalesced++;
      return joins ? batch : this.#addToBatch(key, notBefore);
    });
    const brought = new Map<Batch<Key, Value>, Map<Key, Entry<Value>>>();
    for (const batch of new Set(batches)) brought.set(batch, await batch.entries);
    await ownTurn();

    const values = batches.map((batch, i) => {
      const entry = brought.get(batch)!.get(keys[i]!)!;
      const isYoung = calledAt < entry.expiresAt && entry.readAt >= notBefore;
      const suits =
        batch.sentAt >= calledAt || (isYoung && (entry.version >= version || this.#changes.isCurrent(entry)));
      return suits ? use(entry, scope) : undefined;
    });
    const outdated = keys.filter((_, i) => values[i] === undefined);
    return fillGaps(values, outdated.length > 0 ? await this.#fetch(outdated, scope, false) : []);
  }

  #addToBatch(key: Key, notBefore: number): Batch<Key, Value> {
    let batch = this.#batches.get(key);
    if (batch?.sentAt !== Infinity) {
      batch = this.#open;
      if (batch?.sentAt !== Infinity || batch.keys.length >= LARGEST_BATCH) batch = this.#open = this.#openBatch();
      batch.keys.push(key);
      if (this.#spec.aged === "shared" && this.#entries.has(key)) batch.popular.add(key);
      this.#batches.set(key, batch);
    }
    batch.notBefore = Math.max(batch.notBefore, notBefore);
    return batch;
  }

  #openBatch(): Batch<Key, Value> {
    const batch: Batch<Key, Value> = {
      keys: [],
      popular: new Set(),
      notBefore: -Infinity,
      sentAt: Infinity,
      entries: nextTurn().then(() => this.#send(batch)),
    };
    // Nobody waits for a refresh. If it fails, the old value runs out and the next caller meets the failure.
    batch.entries.catch(() => {});
    return batch;
  }

  async #send(batch: Batch<Key, Value>): Promise<Map<Key, Entry<Value>>> {
    batch.sentAt = now();
    if (this.#open === batch) this.#open = undefined;
    try {
      const entries = await this.#source.fetch(batch);
      for (const [key, entry] of entries) {
        // A slow batch may land after a later one.
        const kept = this.#entries.peek(key);
        const takes = kept ? kept.version < entry.version || kept.readAt < entry.readAt : this.#admission.admits(key);
        if (takes) this.#entries.set(key, entry);
      }
      return entries;
    } finally {
      for (const key of batch.keys) if (this.#batches.get(key) === batch) this.#batches.delete(key);
    }
  }
}

function use<Value>(entry: Entry<Value>, scope: ReadScope): Value | null {
  scope.dependOn(entry.tags, entry.readAt);
  return entry.value;
}

function fillGaps<Value>(values: (Value | undefined)[], rest: Value[]): Value[] {
  let next = 0;
  return values.map((value) => (value === undefined ? rest[next++]! : value));
}
