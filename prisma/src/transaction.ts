import type { DomainEvent, EventType } from "@hotboard/core";
import type pg from "pg";
import { writeChange } from "./changes.ts";
import { type Orm, prismaOn } from "./orm.ts";
import { writeEvents } from "./outbox.ts";
import { runPrepared } from "./pool.ts";

export interface Queryable {
  readonly orm: Orm;
  /** A prepared statement, for what is hot or beyond the ORM. `bigint` columns arrive as strings. */
  query<Row = Record<string, unknown>>(text: string, values?: unknown[]): Promise<Row[]>;
}

/** What a transaction has announced. It is written last, just before the commit. */
export interface Announcements {
  events: DomainEvent[];
  tags: Set<string>;
  /** How many events it has left for each consumer. */
  consumers: Map<string, number>;
}

export interface Transaction extends Queryable {
  /** For `COPY` and cursors. */
  readonly client: pg.PoolClient;
  readonly announcements: Announcements;
  consumersOf(type: EventType): readonly string[];
}

export interface TransactionOptions {
  /** Lifts the timeouts, for work that grows with the site. */
  long?: boolean;
  /** Every statement sees the same snapshot. */
  snapshot?: boolean;
}

export async function runTransaction<Result>(
  client: pg.PoolClient,
  consumersOf: Transaction["consumersOf"],
  work: (tx: Transaction) => Promise<Result>,
  { long, snapshot }: TransactionOptions,
): Promise<{ result: Result; announcements: Announcements }> {
  const announcements: Announcements = { events: [], tags: new Set(), consumers: new Map() };
  // Prisma opens the transaction, so that its own multi-statement writes join it instead of committing it.
  const result = await prismaOn(client).transaction(
    async (prisma) => {
      const tx: Transaction = {
        get orm() {
          return prisma.orm;
        },
        query: (text, values) => runPrepared(client, text, values),
        client,
        announcements,
        consumersOf,
      };
      if (long)
        await client.query("SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0");
      const value = await work(tx);
      await writeEvents(tx);
      await writeChange(tx);
      return value;
    },
    snapshot ? { isolationLevel: "RepeatableRead" } : undefined,
  );
  return { result, announcements };
}
