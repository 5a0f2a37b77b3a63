import { setImmediate as nextTurn } from "node:timers/promises";
import type { ChangeFeed, Stamp } from "@hotboard/cache";
import { type Caller, type Log, now, publicError, Pump, responseTooLarge, tags } from "@hotboard/core";
import type { GraphQLFormattedError } from "graphql";
import type { LimitFunction } from "p-limit";
import { SharedSpender } from "../budget/shared-spender.ts";
import { type Engine, Refusal } from "../engine.ts";
import { budgetLimits } from "../limits.ts";
import { type Connection, toBuffer } from "./connection.ts";
import { LARGEST_BACKLOG } from "./limits.ts";
import type { Query, Twin } from "./twin.ts";

export const RETRY_MS = 1000;
export const PUSH_EVERY_MS = 100;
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
  changes: ChangeFeed;
  log: Log;
  /** Bound how many twins run at once. Feeds with one subscriber have their own lane, so they delay no crowd. */
  lanes: { crowd: LimitFunction; solo: LimitFunction };
}

export interface Reading {
  /** The whole result, as JSON. */
  result: Buffer;
  errors: readonly GraphQLFormattedError[] | undefined;
  /** The root field has no value because of an error. */
  failed: boolean;
}

/** All the subscribers to one operation. It runs the twin once for them, however many they are. */
export abstract class Feed {
  readonly subscribers = new Set<Subscriber>();
  ranAt = now();
  protected readonly twin: Twin;
  protected readonly deps: FeedDeps;
  /** What the last round's results were made from. */
  #stamps: Stamp[] = [];
  // Whoever joins during a round waits for the next, so nobody is sent what was read before they asked.
  readonly #pump = new Pump(() => {
    this.ranAt = now();
    this.#stamps = [];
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

  /** Whether a change has overtaken what was last sent. */
  isOutdated(): boolean {
    return this.#stamps.some((stamp) => !this.deps.changes.isCurrent(stamp));
  }

  wake(): void {
    this.#pump.call();
  }

  stop(): Promise<void> {
    return this.#pump.stop();
  }

  /**
   * Runs a query at the expense of its audience, in equal shares. Any failure comes back among the errors.
   * Undefined when none of them can pay, and the feed then tries again later.
   */
  protected read(query: Query, audience: Subscriber[]): Promise<Reading | undefined> {
    const read = (): Promise<Reading | undefined> => this.#readInLane(query, audience);
    if (this.twin.cost <= budgetLimits.smallCost || audience.length === 0) return read();
    // What one large run costs is known before the same address starts another.
    const { budget } = (audience.find((each) => !isOverdrawn(each)) ?? audience[0]!).connection.account;
    return budget.inTurn(read, "large").catch(() => void this.wake());
  }

  #readInLane(query: Query, audience: Subscriber[]): Promise<Reading | undefined> {
    const { lanes, log } = this.deps;
    return (audience.length > 1 ? lanes.crowd : lanes.solo)(async () => {
      if (this.subscribers.size === 0 || audience.every(isOverdrawn)) return void this.wake();
      try {
        return await this.#run(query, audience);
      } catch (error) {
        const errors = errorsOf(error, log);
        const result = Buffer.from(JSON.stringify({ data: { [this.twin.responseKey]: null }, errors }));
        return { result, errors, failed: true };
      }
    });
  }

  async #run(query: Query, audience: Subscriber[]): Promise<Reading> {
    const { engine, changes } = this.deps;
    const caller = { ...(await this.#callerFor(audience)), requestId: FEED_REQUEST_ID };
    if (caller.viewer) this.#stamps.push({ version: changes.version, tags: [tags.user(caller.viewer.id)] });
    const { chunks, length, errors, stamps } = await engine.follow(
      query,
      caller,
      new SharedSpender(audience.map(({ connection }) => connection.account.budget)),
    );
    if (length > LARGEST_BACKLOG) throw responseTooLarge(LARGEST_BACKLOG);
    this.#stamps.push(...stamps);
    const result = toBuffer(chunks);
    return {
      result,
      errors,
      failed: Boolean(errors) && JSON.parse(String(result)).data?.[this.twin.responseKey] == null,
    };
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
      // It is caught up by a later round: at the latest, the one that refreshes a quiet feed.
      if (isOverdrawn(subscriber)) continue;
      subscriber.position = position;
      connection.push(id, results);
      if (++sent % SLICE === 0) await nextTurn();
    }
  }

  /** Ends these subscriptions if the query has no result for a reason that will last, and says whether it did. */
  protected endedBy({ failed, errors = [] }: Reading, audience: Subscriber[]): boolean {
    const lasting = failed && errors.find(({ extensions }) => LASTING_CODES.has(extensions?.code));
    if (lasting) for (const subscriber of audience) subscriber.fail(lasting);
    return Boolean(lasting);
  }

  /** Syncs the change feed. A private result goes only to sockets whose credential is good now: the others close. */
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

const isOverdrawn = ({ connection }: Subscriber): boolean => connection.account.budget.overdrawn;

export function errorsOf(error: unknown, log: Log): readonly GraphQLFormattedError[] {
  if (error instanceof Refusal) return error.errors;
  const { message, extensions } = publicError(error, log);
  return [{ message, extensions: { ...extensions } }];
}
