import { now, type ReadScope } from "@hotboard/core";
import { LRUCache } from "lru-cache";
import type { Cache, Caches, CacheSpec } from "./cache.ts";
import type { ChangeLog, Stamp } from "./change-log.ts";

const LIFETIME_MS = {
  content: { logical: 240_000, physical: 300_000 },
  volatile: { logical: 1000, physical: 1900 },
} as const;

interface Entry<Value> extends Stamp {
  value: Value | null;
  volatile: boolean;
  readAt: number;
  staleAt: number;
  expiresAt: number;
}

interface Flight<Key, Value> {
  n: number;
  startedAt: number;
  keys: Key[];
  entries: Promise<Map<Key, Entry<Value>>>;
}

class CoalescingCache<Key extends string, Value> implements Cache<Key, Value> {
  readonly #spec: CacheSpec<Key, Value>;
  readonly #changes: ChangeLog;
  readonly #entries: LRUCache<Key, Entry<Value>>;
  readonly #flights = new Map<Key, Flight<Key, Value>>();
  #boarding: Flight<Key, Value> | undefined;

  constructor(spec: CacheSpec<Key, Value>, changes: ChangeLog) {
    this.#spec = spec;
    this.#changes = changes;
    this.#entries = new LRUCache({
      maxSize: (spec.maxMegabytes ?? 8) * 2 ** 20,
      sizeCalculation: (entry, key) => 200 + 2 * (key.length + JSON.stringify(entry.value).length),
    });
  }

  async get(key: Key, scope: ReadScope): Promise<Value | null> {
    const entry = this.#usable(key, scope) ?? (await this.#await(key, scope));
    scope.dependOn(entry.tags, entry.volatile ? entry.readAt : Infinity);
    return entry.value;
  }

  getMany(keys: readonly Key[], scope: ReadScope): Promise<(Value | null)[]> {
    return Promise.all(keys.map((key) => this.get(key, scope)));
  }

  async warm(): Promise<void> {}

  #usable(key: Key, scope: ReadScope): Entry<Value> | undefined {
    const entry = this.#entries.get(key);
    if (!entry || !this.#suits(entry, scope)) return undefined;
    if (now() >= entry.staleAt && !this.#flights.has(key)) this.#board(key).entries.catch(() => {});
    return entry;
  }

  #suits(entry: Entry<Value>, scope: ReadScope): boolean {
    return (
      now() < entry.expiresAt && (!entry.volatile || entry.readAt >= scope.notBefore) && this.#changes.isCurrent(entry)
    );
  }

  async #await(key: Key, scope: ReadScope): Promise<Entry<Value>> {
    const flight = this.#flights.get(key);
    if (flight && flight !== this.#boarding && flight.startedAt >= scope.notBefore) {
      const entry = (await flight.entries).get(key)!;
      if (this.#suits(entry, scope)) return entry;
    }
    return (await this.#board(key).entries).get(key)!;
  }

  #board(key: Key): Flight<Key, Value> {
    if (!this.#boarding) {
      const flight = { n: 0, startedAt: Infinity, keys: [] } as unknown as Flight<Key, Value>;
      flight.entries = new Promise((resolve) => setImmediate(resolve)).then(() => this.#fly(flight));
      this.#boarding = flight;
    }
    if (this.#flights.get(key) !== this.#boarding) {
      this.#flights.set(key, this.#boarding);
      this.#boarding.keys.push(key);
    }
    return this.#boarding;
  }

  async #fly(flight: Flight<Key, Value>): Promise<Map<Key, Entry<Value>>> {
    this.#boarding = undefined;
    flight.n = this.#changes.seen;
    flight.startedAt = now();
    try {
      const values = await this.#spec.load(flight.keys);
      return new Map(flight.keys.map((key) => [key, this.#store(key, values.get(key) ?? null, flight)]));
    } finally {
      for (const key of flight.keys) if (this.#flights.get(key) === flight) this.#flights.delete(key);
    }
  }

  #store(key: Key, value: Value | null, { n, startedAt: readAt }: Flight<Key, Value>): Entry<Value> {
    const volatile = value === null || this.#spec.lifetime === "volatile";
    const { logical, physical } = LIFETIME_MS[volatile ? "volatile" : "content"];
    const jitter = 1 - Math.random() / 10;
    const tags = this.#spec.tags?.(key, value) ?? [];
    const entry = {
      value,
      n,
      tags,
      volatile,
      readAt,
      staleAt: readAt + logical * jitter,
      expiresAt: readAt + physical * jitter,
    };
    if ((this.#entries.peek(key)?.readAt ?? -Infinity) <= readAt) this.#entries.set(key, entry);
    return entry;
  }
}

export function createCaches({ changes }: { changes: ChangeLog }): Caches {
  return (spec) => new CoalescingCache(spec, changes);
}
