import { requestIds } from "./request-ids.ts";

/** Writes a batch in one transaction. It answers each item in order, with an Error for one that it refuses. */
export type ApplyBatch<Item, Result> = (items: Item[]) => Promise<(Result | Error)[]>;

/** Decides which writes share a transaction. */
export type Committer = <Item, Result>(apply: ApplyBatch<Item, Result>) => (item: Item) => Promise<Result>;

const LARGEST_BATCH = 1000;

/**
 * Writes that arrive while a commit is in flight share the next one. A lone write waits for nothing,
 * a burst pays for one flush to disk, and nobody is answered before their write is durable.
 */
export const groupCommit: Committer = <Item, Result>(apply: ApplyBatch<Item, Result>) => {
  const waiting: ({ item: Item; ids: readonly string[] } & PromiseWithResolvers<Result>)[] = [];
  let committing = false;

  async function commitWaiting(): Promise<void> {
    while (waiting.length > 0) {
      const batch = waiting.splice(0, LARGEST_BATCH);
      try {
        const results = await requestIds.run(
          batch.flatMap(({ ids }) => ids),
          apply,
          batch.map(({ item }) => item),
        );
        results.forEach((result, i) =>
          result instanceof Error ? batch[i]!.reject(result) : batch[i]!.resolve(result),
        );
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    committing = false;
  }

  return (item: Item) => {
    const write = { item, ids: requestIds.getStore() ?? [], ...Promise.withResolvers<Result>() };
    waiting.push(write);
    if (!committing) {
      committing = true;
      setImmediate(commitWaiting);
    }
    return write.promise;
  };
};
