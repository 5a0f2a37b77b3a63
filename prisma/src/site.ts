import { randomBytes } from "node:crypto";
import type { Queryable } from "./transaction.ts";

/** The stored site, made on first use. A time zone that is given replaces the stored one. */
export async function openSite(db: Queryable, timeZone: string | undefined): Promise<{ id: string; timeZone: string }> {
  const [site] = await db.query<{ id: string; timeZone: string }>(
    `INSERT INTO core.site AS site (id, time_zone) VALUES ($1, coalesce($2, $3))
     ON CONFLICT (singleton) DO UPDATE SET time_zone = coalesce($2, site.time_zone)
     RETURNING id, time_zone AS "timeZone"`,
    [randomBytes(4).toString("hex"), timeZone, Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC"],
  );
  return site!;
}
