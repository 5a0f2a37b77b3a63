import { setImmediate as nextTurn } from "node:timers/promises";
import { now, type ReadScope } from "@hotboard/core";
import { LRUCache } from "lru-cache";
import type { Cache, CacheCounts, CacheSpec } from "./cache.ts";
import type { ChangeLog } from "./change-log.ts";
import { Doorkeeper } from "./doorkeeper.ts";
import { dropOldest } from "./drop-oldest.ts";
import type { Entry } from "./entry.ts";
import { sizeOf } from "./size-of.ts";
import { Source, type SourceDeps, type Wish } from "./source.ts";

const LARGEST_FLIGHT = 1000;
/** An expired entry stays this long, as the sign that its key is popular. */
const LINGER_MS = 2000;
/** An entry's own fields, its tags and its place in the LRU. */
const ENTRY_BYTES = 320;
/** The share of its size from which a cache counts as full. */
const FULL = 0.95;

/** One trip to the source. Keys board it during one turn of the event loop, whichever requests want them. */
interface Flight<Key, Value> {
  wishes: Map<Key, Wish>;
  /** Infinity while it is boarding. */
  leftAt: number;
  entries: Promise<Map<Key, Entry<Value>>>;
}

/** Concurrent misses for a key share one load, and misses for different keys share one batch. */
export class CoalescingCache<Key extends string, Value> implements Cache<Key, Value> {
  readonly #source: Source<Key, Value>;
  readonly #changes: ChangeLog;
  readonly #counts: CacheCounts;
  readonly #entries: LRUCache<Key, Entry<Value>>;
  /** The latest flight of each key that is being fetched. */
  readonly #flights = new Map<Key, Flight<Key, Value>>();
  readonly #doorkeeper = new Doorkeeper();
  #boarding: Flight<Key, Value> | undefined;

  constructor(spec: CacheSpec<Key, Value>, deps: SourceDeps, counts: CacheCounts) {
    this.#source = new Source(spec, deps, counts);
    this.#changes = deps.changes;
    this.#counts = counts;
    this.#entries = new LRUCache({
      maxSize: Math.ceil((spec.maxMegabytes ?? 8) * 2 ** 20),
      sizeCalculation: ({ value }, key) => ENTRY_BYTES + sizeOf(key) + sizeOf(value),
    });
  }

  async get(key: Key, scope: ReadScope): Promise<Value | null> {
    const entry = this.#remembered(key, scope.notBefore, now());
    return use(entry ?? (await this.#fetch([key], scope.notBefore)).get(key)!, scope);
  }

  async getMany(keys: readonly Key[], scope: ReadScope): Promise<(Value | null)[]> {
    const time = now();
    const hits = keys.map((key) => this.#remembered(key, scope.notBefore, time));
    const misses = keys.filter((_, i) => !hits[i]);
    const fetched = misses.length > 0 ? await this.#fetch(misses, scope.notBefore) : undefined;
    return keys.map((key, i) => use(hits[i] ?? fetched!.get(key)!, scope));
  }

  warm(keys: Key[]): Promise<void> {
    return this.#source.warm(keys);
  }

  #remembered(key: Key, notBefore: number, time: number): Entry<Value> | undefined {
    const entry = this.#entries.get(key);
    if (!entry || !this.#suits(entry, notBefore, time)) return undefined;
    if (time >= entry.staleAt && !this.#flights.has(key)) this.#board(key, -Infinity);
    this.#counts.memoryHits++;
    return entry;
  }

  #suits(entry: Entry<Value>, notBefore: number, time: number): boolean {
    return time < entry.expiresAt && (!entry.volatile || entry.readAt >= notBefore) && this.#changes.isCurrent(entry);
  }

  /**
   * A flight that leaves after this call brings values that are new enough. One that has left already may have
   * missed a change that the caller knows of, and which tags matter shows only in the value. So the caller waits for
   * it, checks what it brought, and boards the next flight for any key that will not do.
   */
  async #fetch(keys: Key[], notBefore: number, mayJoin = true): Promise<Map<Key, Entry<Value>>> {
    const calledAt = now();
    const keysByFlight = Map.groupBy(keys, (key) => {
      const flight = this.#flights.get(key);
      const joins = flight && flight.leftAt !== Infinity && mayJoin && flight.leftAt >= notBefore;
      if (joins || flight?.leftAt === Infinity) this.#counts.coalesced++;
      return joins ? flight : this.#board(key, notBefore);
    });
    const entries = new Map<Key, Entry<Value>>();
    const outdated: Key[] = [];
    for (const [flight, itsKeys] of keysByFlight) {
      const brought = await flight.entries;
      for (const key of itsKeys) {
        const entry = brought.get(key)!;
        if (flight.leftAt >= calledAt || this.#suits(entry, notBefore, calledAt)) entries.set(key, entry);
        else outdated.push(key);
      }
    }
    if (outdated.length > 0) {
      for (const [key, entry] of await this.#fetch(outdated, notBefore, false)) entries.set(key, entry);
    }
    return entries;
  }

  #board(key: Key, notBefore: number): Flight<Key, Value> {
    let flight = this.#flights.get(key);
    if (flight?.leftAt === Infinity) {
      const wish = flight.wishes.get(key)!;
      wish.notBefore = Math.max(wish.notBefore, notBefore);
      return flight;
    }
    flight = this.#boarding;
    if (flight?.leftAt !== Infinity || flight.wishes.size >= LARGEST_FLIGHT) flight = this.#boarding = this.#schedule();
    flight.wishes.set(key, { notBefore, popular: this.#entries.has(key) });
    this.#flights.set(key, flight);
    return flight;
  }

  #schedule(): Flight<Key, Value> {
    const flight: Flight<Key, Value> = {
      wishes: new Map(),
      leftAt: Infinity,
      entries: nextTurn().then(() => this.#fly(flight)),
    };
    // Nobody waits for a refresh. If it fails, the old value runs out and the next caller meets the failure.
    flight.entries.catch(() => {});
    return flight;
  }

  /** A full cache takes a key at its second miss, so a crawler neither evicts what is popular nor churns the heap. */
  #admits(key: Key): boolean {
    return this.#entries.calculatedSize < FULL * this.#entries.maxSize || this.#doorkeeper.knock(key);
  }

  async #fly(flight: Flight<Key, Value>): Promise<Map<Key, Entry<Value>>> {
    flight.leftAt = now();
    dropOldest(this.#entries, ({ expiresAt }) => expiresAt + LINGER_MS < flight.leftAt);
    try {
      const entries = await this.#source.fetch(flight.wishes);
      for (const [key, entry] of entries) {
        // A slow flight may land after a later one.
        const kept = this.#entries.peek(key);
        if (kept ? kept.readAt <= entry.readAt || kept.n < entry.n : this.#admits(key)) this.#entries.set(key, entry);
      }
      return entries;
    } finally {
      for (const key of flight.wishes.keys()) if (this.#flights.get(key) === flight) this.#flights.delete(key);
    }
  }
}

function use<Value>(entry: Entry<Value>, scope: ReadScope): Value | null {
  scope.dependOn(entry.tags, entry.volatile ? entry.readAt : Infinity);
  return entry.value;
}
