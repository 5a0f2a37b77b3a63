import { randomBytes } from "node:crypto";
import type { Database } from "./database.ts";
import type { Queryable } from "./transaction.ts";

/** Where a database is. Nothing in it depends on the URL, which a password, a host name or a pooler changes. */
export interface Place {
  /** The cluster and the database's name. A standby has the same; a dump restored anywhere else has another. */
  database: string;
  /** The server's address, name and folder. */
  address: string;
  /** When the server started, which tells a physical copy from its original. */
  startedAt: string;
}

export interface StoredSite {
  id: string;
  timeZone: string;
  generation: number;
  /** Where the site was last in use; null for a new one, and for one that version 0.1.0 stored. */
  before: Place | null;
  here: Place;
}

const STORED_SITE = `id, time_zone AS "timeZone", generation,
  CASE WHEN database IS NOT NULL THEN server::jsonb || jsonb_build_object('database', database) END AS before,
  jsonb_build_object(
    'database', (pg_control_system()).system_identifier || '/' || current_database(),
    'address', concat_ws(' ', inet_server_addr(), current_setting('port'), current_setting('cluster_name'),
      CASE WHEN pg_has_role('pg_read_all_settings', 'USAGE') THEN current_setting('data_directory') END),
    'startedAt', extract(epoch FROM pg_postmaster_start_time())::text
  ) AS here`;

/** Whether Hotboard's tables are in this database. It changes nothing. */
export async function hasSite(db: Queryable): Promise<boolean> {
  return (await db.query("SELECT WHERE to_regclass('core.site') IS NOT NULL")).length > 0;
}

/** The stored site, made on first use. A time zone that is given replaces the stored one. */
export async function openSite(db: Queryable, timeZone: string | undefined): Promise<StoredSite> {
  // A database that takes no writes can still serve reads.
  const stored = await readSite(db);
  if (stored && (timeZone ?? stored.timeZone) === stored.timeZone) return stored;
  const [site] = await db.query<StoredSite>(
    `INSERT INTO core.site AS site (id, time_zone) VALUES ($1, coalesce($2, $3))
     ON CONFLICT (singleton) DO UPDATE SET time_zone = coalesce($2, site.time_zone)
     RETURNING ${STORED_SITE}`,
    [randomBytes(4).toString("hex"), timeZone, Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC"],
  );
  return site!;
}

/** Undefined in the middle of a restore, and on a server that has become a standby. */
export async function readSite(db: Queryable): Promise<StoredSite | undefined> {
  return (await db.query<StoredSite>(`SELECT ${STORED_SITE} FROM core.site WHERE NOT pg_is_in_recovery()`))[0];
}

/** Records that `id` is in use where `stored` was read, unless the row says so already. */
export async function saveSiteId(db: Database, stored: StoredSite, id: string, generation: number): Promise<void> {
  const { database, ...server } = stored.here;
  const hasMoved = stored.before?.database !== database || stored.before.startedAt !== server.startedAt;
  if (!hasMoved && stored.id === id && stored.generation >= generation) return;
  await db.transaction(async (tx) => {
    // A full disk makes a server read-only by default. Without this one row, its next restart would look like a copy.
    await tx.client.query("SET TRANSACTION READ WRITE");
    await tx.query(
      "UPDATE core.site SET id = $1, generation = greatest(generation, $2), database = $3, server = $4 WHERE id = $5",
      [id, generation, database, JSON.stringify(server), stored.id],
    );
  });
}

/** Whether a process is at work on this database. One that is only starting has last asked about `core.site`. */
export async function hasRunningClients(db: Queryable): Promise<boolean> {
  const clients = await db.query(
    `SELECT FROM pg_stat_activity
     WHERE datname = current_database() AND application_name = 'hotboard' AND query !~ '^$|core.site'`,
  );
  return clients.length > 0;
}
