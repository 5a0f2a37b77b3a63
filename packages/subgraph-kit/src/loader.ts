import { ownTurn, type ReadScope } from "@hotboard/core";
import DataLoader from "dataloader";

interface Source<Key, Value> {
  getMany(keys: readonly Key[], scope: ReadScope): Promise<Value[]>;
  /** What a cache has in memory, or undefined. */
  peek?(key: Key, scope: ReadScope): Value | undefined;
}

export interface Loader<Key, Value> {
  load(key: Key): Value | Promise<Value>;
}

/**
 * Gathers one fetch's misses into one read of a cache or store. The DataLoader is made on first use, and it
 * remembers nothing: a mutation's payload must not see what was loaded before the write.
 */
export function loaderOf<Key, Value>(source: Source<Key, Value>, scope: ReadScope): Loader<Key, Value> {
  let loader: DataLoader<Key, Value> | undefined;
  const getMany = (keys: readonly Key[]): Promise<Value[]> => source.getMany(keys, scope);
  return {
    load(key) {
      const hit = source.peek?.(key, scope);
      if (hit !== undefined) return hit;
      loader ??= new DataLoader(source.peek ? getMany : (keys) => getMany(keys).finally(ownTurn), { cache: false });
      return loader.load(key);
    },
  };
}
