import type { Platform } from "../../platform.ts";
import type { Instruments } from "./instruments.ts";
import { probe } from "./probe.ts";

export function measureStores(instruments: Instruments, { db, redis, changes }: Platform): void {
  // The change feed has a connection of its own, so a busy pool does not look like an outage.
  const postgresUp = probe(() => changes.sync().then(() => 1));
  const redisUp = probe(() => redis.client.ping().then(() => 1));
  instruments.reading("store_up", "1 if the store answers this process.", ["store"], async () => {
    const [postgres = 0, cache = 0] = await Promise.all([postgresUp(), redisUp()]);
    return [
      [postgres, "postgres"],
      [cache, "redis"],
    ];
  });

  const { pool, counts } = db;
  instruments.reading("pool_wait_seconds_total", "Time spent waiting for a connection.", [], () => [
    [counts.poolWaitMs / 1000],
  ]);
  instruments.reading("deadlock_retries_total", "Transactions run again.", [], () => [[counts.deadlockRetries]]);
  // These two come before any reading that borrows a connection, so that a scrape does not count itself.
  instruments.reading("pool_waiting", "Statements that wait for a connection.", [], () => [[pool.waitingCount]]);
  instruments.reading("pool_connections", "Connections to PostgreSQL.", ["state"], () => [
    [pool.totalCount - pool.idleCount, "busy"],
    [pool.idleCount, "idle"],
  ]);

  const lockWaits = probe(() =>
    db.query<{ count: number }>(
      "SELECT count(*)::int FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'",
    ),
  );
  instruments.reading("lock_waiting", "Statements of the whole site that wait for a lock.", ["store"], async () =>
    ((await lockWaits()) ?? []).map(({ count }) => [count, "postgres"]),
  );
}
