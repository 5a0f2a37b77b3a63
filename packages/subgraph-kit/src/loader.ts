import type { ReadScope } from "@hotboard/core";
import DataLoader from "dataloader";

interface Source<Key, Value> {
  getMany(keys: readonly Key[], scope: ReadScope): Promise<Value[]>;
}

export interface Loader<Key, Value> {
  load(key: Key): Promise<Value>;
}

/**
 * Gathers one request's lookups into one read of a cache or store. The DataLoader is made on first use, and it
 * remembers nothing: a mutation's payload must not see what was loaded before the write.
 */
export function loaderOf<Key, Value>(source: Source<Key, Value>, scope: ReadScope): Loader<Key, Value> {
  let loader: DataLoader<Key, Value> | undefined;
  return {
    load(key) {
      loader ??= new DataLoader((keys) => source.getMany(keys, scope), { cache: false });
      return loader.load(key);
    },
  };
}
