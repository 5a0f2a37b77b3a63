import type { Queryable } from "@hotboard/prisma";

const BATCH_SIZE = 5000;

/** Forgets what has run out. All of it has stopped working already, so no cache needs telling. */
export async function sweepExpired(db: Queryable): Promise<void> {
  for (const table of ["session", "claim_code", "revoked_token"]) {
    while ((await deleteExpired(db, table)) === BATCH_SIZE);
  }
  await db.query(
    `UPDATE account.user SET ban_reason = NULL, banned_until = NULL
     WHERE ban_reason IS NOT NULL AND banned_until < now()`,
  );
}

async function deleteExpired(db: Queryable, table: string): Promise<number> {
  const deleted = await db.query(
    `DELETE FROM account.${table} WHERE id = ANY(ARRAY(
       SELECT id FROM account.${table} WHERE expires_at < now() LIMIT ${BATCH_SIZE} FOR UPDATE SKIP LOCKED
     )) RETURNING 1`,
  );
  return deleted.length;
}
