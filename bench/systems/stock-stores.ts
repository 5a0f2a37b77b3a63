import type { Caches, CacheSpec } from "@hotboard/cache";
import type { Committer } from "@hotboard/core";
import DataLoader from "dataloader";

/** No cache: a DataLoader's batch is one query, and lookups made side by side are batched the same way. */
export const passThrough: Caches = <Key extends string, Value>({ load }: CacheSpec<Key, Value>) => {
  async function getMany(keys: readonly Key[]): Promise<(Value | null)[]> {
    const values = await load([...new Set(keys)]);
    return keys.map((key) => values.get(key) ?? null);
  }
  const loaders = new WeakMap<object, DataLoader<Key, Value | null>>();
  function get(key: Key, scope: object): Promise<Value | null> {
    if (!loaders.has(scope)) loaders.set(scope, new DataLoader(getMany, { cache: false }));
    return loaders.get(scope)!.load(key);
  }
  return { getMany, get, async warm() {} };
};

/** One transaction per write. */
export const commitEach: Committer = (apply) => async (item) => {
  const [result] = await apply([item]);
  if (result instanceof Error) throw result;
  return result!;
};
