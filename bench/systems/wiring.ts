// All that the baselines know of how Hotboard's domains are wired.
import type { IncomingHttpHeaders } from "node:http";
import type { Caches, CacheSpec } from "@hotboard/cache";
import type { Domains, Platform } from "@hotboard/cli";
import { type Caller, type Committer, ReadScope } from "@hotboard/core";
import type { SubgraphRequest } from "@hotboard/subgraph-kit";
import DataLoader from "dataloader";

export async function callerOf({ account }: Domains, headers: IncomingHttpHeaders): Promise<Caller> {
  const token = headers.authorization?.slice("Bearer ".length);
  return {
    viewer: token ? await account.authenticate(token) : null,
    address: String(headers["x-forwarded-for"] ?? "127.0.0.1"),
    userAgent: headers["user-agent"] ?? "",
    requestId: "",
  };
}

export const subgraphRequest = (caller: Caller): SubgraphRequest => ({ ...caller, scope: new ReadScope() });

/** A baseline that keeps the subgraphs' own caches waits for this before a request uses them. */
export async function refreshCaches({ changes }: Platform): Promise<void> {
  await changes.sync();
}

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
  return { getMany, get, peek: () => undefined };
};

/** One transaction per write. */
export const commitEach: Committer = (apply) => async (item) => {
  const [result] = await apply([item]);
  if (result instanceof Error) throw result;
  return result!;
};
