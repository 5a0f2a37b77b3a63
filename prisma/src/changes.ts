import type { FeedPosition, FeedReading } from "@hotboard/core";
import type pg from "pg";
import { runPrepared } from "./pool.ts";
import type { Queryable } from "./transaction.ts";

/** A reader that is further behind than this drops all that it has cached instead. */
const MOST_ROWS = 20_000;

export async function readChanges(client: pg.PoolClient, since: FeedPosition | undefined): Promise<FeedReading> {
  const [row] = await runPrepared<{ reading: FeedReading }>(
    client,
    `SELECT core.read_changes($1, $2, ${MOST_ROWS}) AS reading`,
    [since?.after, since?.pending],
  );
  return row!.reading;
}

/** Only below every open transaction, so that a reader who has kept up never finds the horizon ahead of it. */
export async function pruneChanges(db: Queryable): Promise<void> {
  await db.query(
    `WITH pruned AS (
       DELETE FROM core.change_feed
       WHERE created_at < now() - interval '5 minutes'
         AND xid NOT BETWEEN pg_snapshot_xmin(pg_current_snapshot())::text::bigint
                         AND pg_snapshot_xmax(pg_current_snapshot())::text::bigint
       RETURNING xid
     ), present AS (SELECT pg_snapshot_xmin(pg_current_snapshot())::text::bigint AS xmin)
     UPDATE core.change_horizon horizon SET xid = (
       SELECT coalesce(max(xid), 0) FROM (TABLE pruned UNION ALL SELECT horizon.xid) past, present WHERE xid < present.xmin
     )
     WHERE EXISTS (TABLE pruned)`,
  );
}
