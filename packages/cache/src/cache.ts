import type { ReadScope, Tag } from "@hotboard/core";

export interface CacheSpec<Key extends string, Value> {
  /** Unique in the process. */
  name: string;
  /** Reads many keys from the source at once. A key that is left out is absent, which is cached too. */
  load(keys: Key[]): Promise<Map<Key, Value>>;
  /** This value, or this absence, is served until the change feed brings one of these. */
  tags?(key: Key, value: Value | null): Tag[];
  /**
   * For what changes with no entry in the feed: it is never served more than 2 s after its read. A `shared` value is
   * also kept in Redis while it is popular, so that processes share one load. It must survive JSON, and have no tags.
   */
  aged?: "local" | "shared";
  /** Default: 8. */
  maxMegabytes?: number;
}

/** Values are shared between requests: never change one. */
export interface Cache<Key extends string, Value> {
  /** Undefined unless it is in memory. */
  peek(key: Key, scope: ReadScope): Value | null | undefined;
  get(key: Key, scope: ReadScope): Promise<Value | null>;
  getMany(keys: readonly Key[], scope: ReadScope): Promise<(Value | null)[]>;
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
