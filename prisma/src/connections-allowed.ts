import type { Queryable } from "./transaction.ts";

/** How many connections this user may have to this database, by the server's, the user's and the database's limits. */
export async function connectionsAllowed(db: Queryable): Promise<number> {
  const [row] = await db.query<{ allowed: number }>(
    `SELECT least(
       current_setting('max_connections')::int - current_setting('superuser_reserved_connections')::int,
       (SELECT nullif(rolconnlimit, -1) FROM pg_roles WHERE rolname = session_user),
       (SELECT nullif(datconnlimit, -1) FROM pg_database WHERE datname = current_database())
     ) AS allowed`,
  );
  return row!.allowed;
}
