import { badInput, type UserId } from "@hotboard/core";
import { appendAudit, type Queryable } from "@hotboard/prisma";
import { requireRole } from "@hotboard/subgraph-kit";
import type { Context } from "../context.ts";
import { hashPassword } from "../passwords/hashing.ts";
import { digest, newSecret } from "../secrets.ts";
import { lockUser } from "../stores/locks.ts";
import { replacePassword } from "../stores/passwords.ts";
import { insertSession, type NewSession } from "../stores/sessions.ts";
import { IS_ACTIVE_ADMIN } from "../stores/users.ts";

/** A user has one code at a time: a new one replaces the last. */
export function createClaimCode(context: Context, id: UserId): Promise<string> {
  const admin = requireRole(context, "ADMIN");
  const code = newSecret();
  return context.stores.db.transaction(async (tx) => {
    await lockUser(tx, id);
    await tx.query(
      `INSERT INTO account.claim_code (id, user_id, issuer_id, expires_at) VALUES ($1, $2, $3, now() + interval '7 days')
       ON CONFLICT (user_id) DO UPDATE SET id = $1, issuer_id = $3, expires_at = excluded.expires_at`,
      [digest(code), id, admin.id],
    );
    await appendAudit(tx, { actorId: admin.id, action: "CREATE_CLAIM_CODE", targetKind: "USER", targetId: id });
    return code;
  });
}

export async function claimAccount({ stores }: Context, code: string, password: string): Promise<NewSession> {
  const id = await claimantOf(stores.db, code);
  const passwordHash = await hashPassword("password", password);
  return stores.db.transaction(async (tx) => {
    await tx.query("SELECT FROM account.user WHERE id = $1 FOR NO KEY UPDATE", [id]);
    // Again under the lock, so that of two claims at once only the first finds the code.
    await claimantOf(tx, code);
    await replacePassword(tx, id, passwordHash);
    return insertSession(tx, id, stores.settings.sessionSeconds);
  });
}

/** A code dies with its issuer's authority, or an admin could keep a way into any account after being demoted. */
async function claimantOf(db: Queryable, code: string): Promise<UserId> {
  const [claim] = await db.query<{ userId: UserId }>(
    `SELECT user_id AS "userId" FROM account.claim_code c JOIN account.user issuer ON issuer.id = issuer_id
     WHERE c.id = $1 AND expires_at > now() AND ${IS_ACTIVE_ADMIN}`,
    [digest(code.trim())],
  );
  if (!claim) throw badInput("code", "This claim code is wrong, used or expired. Ask an admin for a new one.");
  return claim.userId;
}
