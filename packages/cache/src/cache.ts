import type { ReadScope } from "@hotboard/core";

/**
 * How long a value lives.
 * - `content` changes only with a tag, so it can live long.
 * - `volatile` (counts, lists) changes without one, so it is never served more than 2 s after its read.
 */
export type Lifetime = "content" | "volatile";

export interface CacheSpec<Key extends string, Value> {
  /** Unique in the process. */
  name: string;
  lifetime: Lifetime;
  /** Reads many keys from the source at once. A key that is left out is absent, which is cached briefly too. */
  load(keys: Key[]): Promise<Map<Key, Value>>;
  /** The changes that end this value, or this absence, early. */
  tags?(key: Key, value: Value | null): string[];
  /** Also kept in Redis while popular or warmed, so that processes share one load. Values must survive JSON. */
  shared?: boolean;
  /** Default: 8. */
  maxMegabytes?: number;
}

/** Values are shared between requests: never change one. */
export interface Cache<Key extends string, Value> {
  getMany(keys: readonly Key[], scope: ReadScope): Promise<(Value | null)[]>;
  get(key: Key, scope: ReadScope): Promise<Value | null>;
  /** Loads these keys from the source into Redis, for a `shared` cache. */
  warm(keys: Key[]): Promise<void>;
}

export type Caches = <Key extends string, Value>(spec: CacheSpec<Key, Value>) => Cache<Key, Value>;

/** Running totals for one cache. All count keys, but for `loads` and `lockWaits`. */
export interface CacheCounts {
  memoryHits: number;
  redisHits: number;
  /** Misses that shared a fetch which another caller had begun. */
  coalesced: number;
  /** Calls of the spec's `load`. */
  loads: number;
  loadedKeys: number;
  /** Pauses for a key that another process was loading. */
  lockWaits: number;
}
