import { HotboardError, type UserId } from "@hotboard/core";
import { GraphQLError } from "graphql";
import { LRUCache } from "lru-cache";
import { type Admitted, type Engine, type Operation, Refusal } from "../engine.ts";
import { type Connection, toBuffer } from "./connection.ts";
import type { Subscriber } from "./feed.ts";
import type { Feeds } from "./feeds.ts";
import { SUBSCRIPTION_BYTES } from "./limits.ts";
import { type Query, type Twin, twinOf } from "./twin.ts";

export interface SubscriptionRequest {
  connection: Connection;
  id: string;
  admitted: Admitted;
  messageBytes: number;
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

  async function presentCursor(start: Query, admitted: Admitted): Promise<string> {
    const { chunks, errors } = await engine.answer({ ...admitted, operation: engine.operations.prepare(start) });
    const { data } = JSON.parse(String(toBuffer(chunks)));
    if (typeof data?.start === "string") return data.start;
    if (errors) throw new Refusal(errors.map(({ message, extensions }) => ({ message, extensions })));
    throw new HotboardError("NOT_FOUND", "What this subscription follows does not exist.");
  }

  return async ({ connection, id, admitted, messageBytes: bytes, held }) => {
    const { operation, caller, budget } = admitted;
    if (bytes > SUBSCRIPTION_BYTES) {
      throw new HotboardError(
        "LIMIT_EXCEEDED",
        `A subscription may have ${SUBSCRIPTION_BYTES} bytes; received ${bytes}.`,
      );
    }
    const [refusal] = operation.refusals.values();
    if (refusal) throw refusal;
    held.use(connection.account.keepSubscription(bytes));
    const twin = budget.spend(() => twins.memo(JSON.stringify(operation.params), { context: operation }));
    const position = twin.stream && (twin.stream.after ?? (await presentCursor(twin.stream.start, admitted)));
    return lifetimeOf(feeds, twin, caller.viewer?.id, { connection, id, position }, held.move());
  };
}

/** A function of its own, so that it keeps no parsed operation alive. */
function lifetimeOf(
  feeds: Feeds,
  twin: Twin,
  viewerId: UserId | undefined,
  subscriber: Omit<Subscriber, "fail">,
  resources: DisposableStack,
): Lifetime {
  const ended = Promise.withResolvers<IteratorResult<never>>();
  const done = { done: true, value: undefined } as const;

  const lifetime: Lifetime = {
    [Symbol.asyncIterator]: () => lifetime,
    // graphql-ws asks for a first result only if the client has not cancelled meanwhile.
    next() {
      resources.use(
        feeds.join(twin, viewerId, {
          ...subscriber,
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
}
