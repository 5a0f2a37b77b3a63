import type { DomainEvent, EventType } from "@hotboard/core";
import type pg from "pg";
import type { Orm } from "./orm.ts";

export interface Queryable {
  readonly orm: Orm;
  /** A prepared statement, for what is hot or beyond the ORM. `bigint` columns arrive as strings. */
  query<Row = Record<string, unknown>>(text: string, values?: unknown[]): Promise<Row[]>;
}

/** What a transaction has announced. It is written last, just before the commit. */
export interface Announcements {
  events: DomainEvent[];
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
