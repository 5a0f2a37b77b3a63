import type { LRUCache } from "lru-cache";

/**
 * Drops the least recently used entries for as long as they are dead. Left to fill the cache, short-lived entries
 * would hold all of its memory and slow the garbage collector, for no hit.
 */
export function dropOldest<Key extends string, Value extends object>(
  entries: LRUCache<Key, Value>,
  isDead: (value: Value) => boolean,
): void {
  let dead = 0;
  for (const value of entries.rvalues()) {
    if (!isDead(value!)) break;
    dead++;
  }
  while (dead-- > 0) entries.pop();
}
