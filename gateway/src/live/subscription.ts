import { type Caller, HotboardError, now, ReadScope } from "@hotboard/core";
import { GraphQLError } from "graphql";
import { LRUCache } from "lru-cache";
import { type Engine, type Operation, Refusal } from "../engine.ts";
import type { Connection } from "./connection.ts";
import type { Feeds } from "./feeds.ts";
import { SUBSCRIPTION_BYTES } from "./limits.ts";
import { type Query, type Twin, twinOf } from "./twin.ts";

export interface SubscriptionRequest {
  connection: Connection;
  id: string;
  operation: Operation;
  caller: Caller;
  /** What it holds of the client's quotas. A subscription that opens takes it over. */
  held: DisposableStack;
}

/**
 * graphql-ws would serialise each result once for every socket. So it is given an iterator that yields nothing and
 * only marks the subscription's life, while the feed writes results that are already bytes.
 */
export type Lifetime = AsyncIterableIterator<never>;

export function createSubscriptions(engine: Engine, feeds: Feeds): (request: SubscriptionRequest) => Promise<Lifetime> {
  const twins = new LRUCache<string, Twin, Operation>({
    maxSize: 2 ** 20,
    sizeCalculation: (_, key) => key.length,
    memoMethod: (_key, _stale, { context }) => twinOf(engine, context),
  });

  async function presentCursor(start: Query, caller: Caller): Promise<string> {
    const { data, errors } = await engine.execute(engine.prepare(start), caller, new ReadScope(now()));
    if (typeof data?.start === "string") return data.start;
    if (errors) throw new Refusal(errors.map(({ message, extensions }) => ({ message, extensions })));
    throw new HotboardError("NOT_FOUND", "What this subscription follows does not exist.");
  }

  return async ({ connection, id, operation, caller, held }) => {
    const key = JSON.stringify(operation.params);
    const bytes = Buffer.byteLength(id + key);
    if (bytes > SUBSCRIPTION_BYTES) {
      throw new HotboardError(
        "LIMIT_EXCEEDED",
        `A subscription may have ${SUBSCRIPTION_BYTES} bytes; received ${bytes}.`,
      );
    }
    const twin = twins.memo(key, { context: operation });
    const position = twin.stream && (twin.stream.after ?? (await presentCursor(twin.stream.start, caller)));
    const resources = held.move();
    const ended = Promise.withResolvers<IteratorResult<never>>();
    const done = { done: true, value: undefined } as const;

    const lifetime: Lifetime = {
      [Symbol.asyncIterator]: () => lifetime,
      // graphql-ws asks for a first result only if the client has not cancelled meanwhile.
      next() {
        resources.use(
          feeds.join(twin, caller.viewer?.id, {
            connection,
            id,
            position,
            fail({ message, extensions }) {
              resources.dispose();
              ended.reject(new GraphQLError(message, { extensions }));
            },
          }),
        );
        return ended.promise;
      },
      async return() {
        resources.dispose();
        ended.resolve(done);
        return done;
      },
    };
    return lifetime;
  };
}
