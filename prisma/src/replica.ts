import { setTimeout as sleep } from "node:timers/promises";
import { type Log, now } from "@hotboard/core";
import { Pool, runPrepared, withClient } from "./pool.ts";
import type { Queryable } from "./transaction.ts";

const CATCH_UP_WAITS_MS = [0, 2, 8, 20];
const POSITION_TIMEOUT_MS = 500;
const QUERY_TIMEOUT_MS = 3000;
/** How long a replica that lags or fails is left alone. */
const REST_MS = 2000;

export type Reader = Pick<Queryable, "query">;

/**
 * Runs a read on a replica once that has replayed all that the primary had committed when the read began, so the
 * answer is as fresh as the primary's. A replica that lags, hangs or is down is bypassed.
 */
export class Replica implements Reader, AsyncDisposable {
  readonly #primary: Reader;
  readonly #pool: Pool;
  readonly #log: Log;
  #restsUntil = 0;
  #failing = false;

  constructor(primary: Reader, url: string, poolSize: number, log: Log) {
    this.#primary = primary;
    this.#pool = new Pool(url, poolSize, log, POSITION_TIMEOUT_MS);
    this.#log = log;
  }

  async query<Row>(text: string, values?: unknown[]): Promise<Row[]> {
    if (now() >= this.#restsUntil) {
      try {
        // Some hosts withhold the functions for WAL positions, on either server.
        const [primary] = await this.#primary.query<{ lsn: string }>("SELECT pg_current_wal_flush_lsn() AS lsn");
        if (await this.#reaches(primary!.lsn)) {
          const rows = await withClient(this.#pool, QUERY_TIMEOUT_MS, (client) =>
            runPrepared<Row>(client, text, values),
          );
          this.#failing = false;
          return rows;
        }
      } catch (err) {
        if (!this.#failing) this.#log.warn({ err }, "bypassing the replica");
        this.#failing = true;
      }
      this.#restsUntil = now() + REST_MS;
    }
    return this.#primary.query(text, values);
  }

  async #reaches(lsn: string): Promise<boolean> {
    for (const waitMs of CATCH_UP_WAITS_MS) {
      if (waitMs > 0) await sleep(waitMs);
      const [replay] = await withClient(this.#pool, POSITION_TIMEOUT_MS, (client) =>
        // A promoted replica keeps its last position, but no longer follows the primary.
        runPrepared<{ reached: boolean }>(
          client,
          "SELECT pg_is_in_recovery() AND pg_last_wal_replay_lsn() >= $1 AS reached",
          [lsn],
        ),
      );
      if (replay!.reached) return true;
    }
    return false;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#pool.end();
  }
}
