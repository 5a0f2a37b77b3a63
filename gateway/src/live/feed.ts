import { setImmediate as nextTurn } from "node:timers/promises";
import type { ChangeLog, Stamp } from "@hotboard/cache";
import { type Caller, type Log, now, publicError, Pump, ReadScope, tags } from "@hotboard/core";
import type { FormattedExecutionResult, GraphQLFormattedError } from "graphql";
import type { LimitFunction } from "p-limit";
import { type Engine, Refusal } from "../engine.ts";
import type { Connection } from "./connection.ts";
import type { Query, Twin } from "./twin.ts";

export const RETRY_MS = 1000;
/** Other requests get a turn between slices of a large audience. */
const SLICE = 500;
/** A run serves many sockets, and belongs to no request. */
export const FEED_REQUEST_ID = "live";
const GUEST: Caller = { viewer: null, address: "", userAgent: "", requestId: FEED_REQUEST_ID };
/** Running the query again would give these again. */
const LASTING_CODES = new Set<unknown>([
  "BAD_USER_INPUT",
  "UNAUTHENTICATED",
  "FORBIDDEN",
  "NOT_FOUND",
  "LIMIT_EXCEEDED",
]);

export interface Subscriber {
  readonly connection: Connection;
  /** The operation's id on its socket. */
  readonly id: string;
  /** What it has been sent: the last state, or a stream's cursor. */
  position: string | undefined;
  /** It was skipped, and its feed is waiting for its socket. */
  lagging?: boolean;
  /** Ends the subscription. */
  fail(error: GraphQLFormattedError): void;
}

export interface FeedDeps {
  engine: Engine;
  changes: ChangeLog;
  log: Log;
  /** Bound how many twins run at once. Feeds with one subscriber have their own lane, so they delay no crowd. */
  lanes: { crowd: LimitFunction; solo: LimitFunction };
}

export interface Reading extends Pick<FormattedExecutionResult, "data" | "errors"> {
  stamp: Stamp;
}

/** All the subscribers to one operation. It runs the twin once for them, however many they are. */
export abstract class Feed {
  readonly subscribers = new Set<Subscriber>();
  ranAt = now();
  protected readonly twin: Twin;
  protected readonly deps: FeedDeps;
  // Whoever joins during a round waits for the next, so nobody is sent what was read before they asked.
  readonly #pump = new Pump(() => {
    this.ranAt = now();
    return this.round([...this.subscribers]).catch((err) => {
      this.deps.log.error({ err }, "a live query failed");
      return RETRY_MS;
    });
  });

  constructor(twin: Twin, deps: FeedDeps) {
    this.twin = twin;
    this.deps = deps;
  }

  /** Brings these subscribers up to date, and returns how long to rest. */
  protected abstract round(audience: Subscriber[]): Promise<number>;

  /** Whether an edit or a removal has overtaken what was last sent. */
  isOutdated(): boolean {
    return false;
  }

  wake(): void {
    this.#pump.call();
  }

  stop(): Promise<void> {
    return this.#pump.stop();
  }

  /** Runs a query past every cached count. Any failure comes back among the errors. */
  protected read(query: Query, audience: Subscriber[]): Promise<Reading> {
    const { engine, changes, lanes, log } = this.deps;
    return (audience.length > 1 ? lanes.crowd : lanes.solo)(async () => {
      let n = changes.seen;
      try {
        if (this.subscribers.size === 0) return { stamp: { n, tags: [] } };
        const caller = await this.#callerFor(audience);
        n = changes.seen;
        const scope = new ReadScope(now());
        if (caller.viewer) scope.dependOn([tags.user(caller.viewer.id)]);
        const { data, errors } = await engine.execute(
          engine.prepare(query),
          { ...caller, requestId: FEED_REQUEST_ID },
          scope,
        );
        // Locations are in the twin, which the client has never seen.
        return { data, errors: errors?.map(({ locations, ...error }) => error), stamp: { n, tags: [...scope.tags] } };
      } catch (error) {
        return { errors: errorsOf(error, log), stamp: { n, tags: [] } };
      }
    });
  }

  /** Sends to each subscriber that is not at `position` yet. A congested one is skipped, and caught up when it can be. */
  protected async deliver(audience: Subscriber[], results: Buffer[], position: string): Promise<void> {
    let sent = 0;
    for (const subscriber of audience) {
      const { connection, id } = subscriber;
      if (subscriber.position === position || !this.subscribers.has(subscriber)) continue;
      if (connection.congested) {
        this.#wakeWhenDrained(subscriber);
        continue;
      }
      subscriber.position = position;
      connection.push(id, results);
      if (++sent % SLICE === 0) await nextTurn();
    }
  }

  /** Ends these subscriptions if the query has no result for a reason that will last, and says whether it did. */
  protected endedBy({ data, errors = [] }: Reading, key: string, audience: Subscriber[]): boolean {
    const lasting = data?.[key] == null && errors.find(({ extensions }) => LASTING_CODES.has(extensions?.code));
    if (lasting) for (const subscriber of audience) subscriber.fail(lasting);
    return Boolean(lasting);
  }

  /** Syncs the change log. A private result goes only to sockets whose credential is good now: the others close. */
  async #callerFor(audience: Subscriber[]): Promise<Caller> {
    if (this.twin.shared || !audience[0]?.connection.authorization) {
      await this.deps.changes.sync();
      return GUEST;
    }
    const checks = await Promise.allSettled(audience.map(({ connection }) => connection.identify()));
    const unsure = checks.find((check, i) => check.status === "rejected" && audience[i]!.connection.open);
    const decisive = unsure ?? checks.find(({ status }) => status === "fulfilled") ?? checks[0]!;
    if (decisive.status === "rejected") throw decisive.reason;
    return decisive.value;
  }

  #wakeWhenDrained(subscriber: Subscriber): void {
    if (subscriber.lagging) return;
    subscriber.lagging = true;
    void subscriber.connection.drained().then(() => {
      subscriber.lagging = false;
      this.wake();
    });
  }
}

export function errorsOf(error: unknown, log: Log): readonly GraphQLFormattedError[] {
  if (error instanceof Refusal) return error.errors;
  const { message, extensions } = publicError(error, log);
  return [{ message, extensions: { ...extensions } }];
}
