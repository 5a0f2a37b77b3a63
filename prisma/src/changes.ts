import type pg from "pg";
import { runPrepared } from "./pool.ts";
import type { Queryable, Transaction } from "./transaction.ts";

export interface ChangeRow {
  n: number;
  tags: string[];
}

/** Once the transaction commits, no cache anywhere serves a value that depends on one of these tags. */
export function appendChange(tx: Transaction, ...tags: string[]): void {
  for (const tag of tags) tx.announcements.tags.add(tag);
}

/** The counter's lock is held until the commit, so numbers become visible in order and without gaps. */
export async function writeChange(tx: Transaction): Promise<void> {
  if (tx.announcements.tags.size === 0) return;
  await tx.query(
    `WITH counter AS (UPDATE core.change_counter SET n = n + 1 RETURNING n)
     INSERT INTO core.change (n, tags) SELECT n, $1 FROM counter`,
    [[...tx.announcements.tags]],
  );
}

export function readChanges(client: pg.PoolClient, after: number): Promise<ChangeRow[]> {
  return runPrepared(client, "SELECT n::float8, tags FROM core.change c WHERE c.n > $1::bigint ORDER BY c.n", [after]);
}

/** The newest row always stays, so that a reader who missed the others sees the gap. */
export async function pruneChanges(db: Queryable): Promise<void> {
  await db.query(
    `DELETE FROM core.change
     WHERE n < (SELECT n FROM core.change_counter)
       AND n <= (SELECT max(n) FROM core.change WHERE created_at < now() - interval '15 minutes')`,
  );
}
