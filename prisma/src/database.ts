import { chargeWait, type EventType, type FeedPosition, type FeedReading, type Log, now } from "@hotboard/core";
import { readChanges } from "./changes.ts";
import { STATEMENT_TIMEOUT_MS } from "./connection.ts";
import { type Orm, ormOn } from "./orm.ts";
import { Pool, type PoolClient, runPrepared, withClient } from "./pool.ts";
import { type Reader, Replica } from "./replica.ts";
import { runTransaction } from "./run-transaction.ts";
import { sqlState } from "./sql-state.ts";
import type { Announcements, Queryable, Transaction, TransactionOptions } from "./transaction.ts";

const DEADLOCK_ATTEMPTS = 3;
const CHANGE_FEED_TIMEOUT_MS = 3000;
/** The server's own timeout comes first, unless the connection hangs. */
const HANG_TIMEOUT_MS = STATEMENT_TIMEOUT_MS + 2000;
const NO_WRITES = /^(53100|25006)$/;
/** A statement's caller pays for its time past this, which may be the wait for a busy event loop and no work at all. */
const UNCHARGED_MS = 50;
const WARN_EVERY_MS = 60_000;

export interface DatabaseOptions {
  url: string;
  replicaUrl?: string | undefined;
  poolSize: number;
  log: Log;
}

/** Called after each commit, and awaited before the transaction's caller goes on. */
export type CommitListener = (announcements: Announcements) => unknown;

export class Database implements Queryable, AsyncDisposable {
  /** Running totals, for metrics. */
  readonly counts = { poolWaitMs: 0, deadlockRetries: 0 };
  readonly pool: Pool;
  /** For heavy reads of ids. It is a read replica where there is one, and never staler than the primary. */
  readonly replica: Reader;
  /** Every request waits for the change feed, so it never queues behind other statements. */
  readonly #changeFeedPool: Pool;
  readonly #log: Log;
  readonly #listeners = new Set<CommitListener>();
  #quietUntil = 0;
  #orm: Orm | undefined;
  #routes = new Map<EventType, string[]>();

  constructor({ url, replicaUrl, poolSize, log }: DatabaseOptions) {
    this.pool = new Pool(url, poolSize, log);
    this.#changeFeedPool = new Pool(url, 1, log);
    this.replica = replicaUrl ? new Replica(this, replicaUrl, poolSize, log) : this;
    this.#log = log;
  }

  get orm(): Orm {
    return (this.#orm ??= ormOn(this.pool));
  }

  query<Row = Record<string, unknown>>(text: string, values?: unknown[]): Promise<Row[]> {
    let startedAt = Infinity;
    const run = (client: PoolClient): Promise<Row[]> => ((startedAt = now()), runPrepared<Row>(client, text, values));
    return this.#borrow(HANG_TIMEOUT_MS, run).finally(() => chargeWait(Math.max(0, now() - startedAt - UNCHARGED_MS)));
  }

  /** `work` runs again after a deadlock, so it must have no effect outside the transaction. */
  async transaction<Result>(
    work: (tx: Transaction) => Promise<Result>,
    options: TransactionOptions = {},
  ): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      try {
        const { result, announcements } = await this.#borrow(options.long ? null : HANG_TIMEOUT_MS, (client) =>
          runTransaction(client, (type) => this.#routes.get(type) ?? [], work, options),
        );
        await this.#announce(announcements);
        return result;
      } catch (error) {
        if (attempt === DEADLOCK_ATTEMPTS || sqlState(error) !== "40P01") throw error;
        this.counts.deadlockRetries++;
      }
    }
  }

  readChanges(since: FeedPosition | undefined): Promise<FeedReading> {
    return withClient(this.#changeFeedPool, CHANGE_FEED_TIMEOUT_MS, (client) => readChanges(client, since));
  }

  /** Says who gets a copy of each kind of event. Every process that writes must know every consumer. */
  routeEvents(consumers: readonly { name: string; types: readonly EventType[] }[]): void {
    this.#routes = new Map();
    for (const { name, types } of consumers) {
      for (const type of types) this.#routes.set(type, [...(this.#routes.get(type) ?? []), name]);
    }
  }

  onCommit(listener: CommitListener): Disposable {
    this.#listeners.add(listener);
    return { [Symbol.dispose]: () => this.#listeners.delete(listener) };
  }

  async #borrow<Result>(deadlineMs: number | null, work: (client: PoolClient) => Promise<Result>): Promise<Result> {
    const askedAt = now();
    try {
      return await withClient(this.pool, deadlineMs, (client) => {
        this.counts.poolWaitMs += now() - askedAt;
        return work(client);
      });
    } catch (err) {
      // Callers only learn UNAVAILABLE, and /readyz stays 200, so nothing else would name the cause.
      if (NO_WRITES.test(sqlState(err) ?? "") && now() >= this.#quietUntil) {
        this.#quietUntil = now() + WARN_EVERY_MS;
        this.#log.warn({ err }, "PostgreSQL cannot write: its disk is full, or it is read-only");
      }
      throw err;
    }
  }

  async #announce(announcements: Announcements): Promise<void> {
    for (const listener of this.#listeners) {
      // The write is durable by now, so nothing here may fail it.
      try {
        await listener(announcements);
      } catch (err) {
        this.#log.warn({ err }, "could not announce a commit");
      }
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (this.replica instanceof Replica) await this.replica[Symbol.asyncDispose]();
    await Promise.all([this.pool.end(), this.#changeFeedPool.end()]);
  }
}
