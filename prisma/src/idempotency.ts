import { hash } from "node:crypto";
import { conflict, type Id, type UserId } from "@hotboard/core";
import type { Queryable, Transaction } from "./transaction.ts";

export interface Attempt<T extends Id> {
  /** The id that the write takes if it is the first with its key. */
  id: T;
  authorId: UserId;
  idempotencyKey: string | null;
  /** Everything that a retry must repeat. */
  content: unknown;
}

/** The default format is left out, so that a key that was stored without one still matches its retry. */
function fingerprintOf(content: unknown): string {
  const json = JSON.stringify(content, (key, value) => (key === "format" && value === "MARKDOWN" ? undefined : value));
  return hash("sha256", json, "base64url");
}

/**
 * For each attempt: its own id when it should be written, an earlier attempt's id when it is a retry,
 * or a CONFLICT when its key was used for other content.
 */
export async function claimIdempotencyKeys<T extends Id>(
  tx: Transaction,
  attempts: Attempt<T>[],
): Promise<(T | Error)[]> {
  const claims = attempts.map(({ id, authorId, idempotencyKey: key, content }) =>
    key === null ? null : { id, authorId, key, fingerprint: fingerprintOf(content) },
  );
  const keyed = claims.filter((claim) => claim !== null);
  if (keyed.length === 0) return attempts.map(({ id }) => id);

  // The update changes nothing; it makes a key that another transaction has just committed come back too.
  const holders = await tx.query<{ slot: string; fingerprint: string; id: T }>(
    `INSERT INTO core.idempotency_key AS held (user_id, key, fingerprint, result_id)
     SELECT DISTINCT ON ("authorId", key) "authorId", key, fingerprint, id
     FROM json_to_recordset($1) AS claim (id bigint, "authorId" bigint, key text, fingerprint text)
     ORDER BY "authorId", key, id
     ON CONFLICT (user_id, key) DO UPDATE SET result_id = held.result_id
     RETURNING user_id || ':' || key AS slot, fingerprint, result_id AS id`,
    [JSON.stringify(keyed)],
  );
  const holderOf = new Map(holders.map((holder) => [holder.slot, holder]));
  return claims.map((claim, i) => {
    if (!claim) return attempts[i]!.id;
    const holder = holderOf.get(`${claim.authorId}:${claim.key}`)!;
    if (holder.fingerprint === claim.fingerprint) return holder.id;
    return conflict("idempotencyKey", "This idempotency key was already used for other content.", {
      reason: "ALREADY_POSTED",
      id: holder.id,
    });
  });
}

export async function pruneIdempotencyKeys(db: Queryable): Promise<void> {
  await db.query("DELETE FROM core.idempotency_key WHERE created_at < now() - interval '24 hours'");
}
