import type { Settings } from "@hotboard/core";

/** The rest is left to other commands, backups and `psql`. */
const SHARE_OF_CONNECTIONS = 0.8;
const SMALLEST_POOL = 4;
/** The change feed's. */
const BESIDE_POOL = 1;

type Plan = Pick<Settings, "processes" | "databasePoolSize">;

/** Fits the processes' pools into the connections that PostgreSQL allows: smaller pools first, then fewer processes. */
export function fitConnections(wanted: Plan, allowed: number): Plan {
  const budget = allowed * SHARE_OF_CONNECTIONS;
  const processes = clamp(budget / (SMALLEST_POOL + BESIDE_POOL), 1, wanted.processes);
  return {
    processes,
    databasePoolSize: clamp(budget / processes - BESIDE_POOL, SMALLEST_POOL, wanted.databasePoolSize),
  };
}

const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, Math.floor(value)));
