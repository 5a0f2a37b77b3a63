import { badInput, type UserId } from "@hotboard/core";
import { appendAudit, type Queryable, writeAs } from "@hotboard/prisma";
import { requireRole } from "@hotboard/subgraph-kit";
import type { Context } from "../context.ts";
import { hashPassword } from "../passwords/hashing.ts";
import { digest, newSecret } from "../secrets.ts";
import { lockUser } from "../stores/locks.ts";
import { replacePassword } from "../stores/passwords.ts";
import { insertSession, type NewSession } from "../stores/sessions.ts";
import { IS_ACTIVE_ADMIN } from "../stores/users.ts";

interface Claim {
  userId: UserId;
  issuerId: UserId;
}

/** A user has one code at a time: a new one replaces the last. */
export function createClaimCode(context: Context, id: UserId): Promise<string> {
  const admin = requireRole(context, "ADMIN");
  const code = newSecret();
  return writeAs(context.stores.db, admin, async (tx) => {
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
  const { userId: id, issuerId } = await findClaim(stores.db, code);
  const passwordHash = await hashPassword("password", password);
  return writeAs(stores.db, null, async (tx) => {
    await tx.query("SELECT FROM account.user WHERE id = $1 FOR NO KEY UPDATE", [id]);
    await tx.query("SELECT FROM account.user WHERE id = $1 FOR SHARE", [issuerId]);
    // Again under the locks, so that of two claims at once only the first finds the code.
    await findClaim(tx, code);
    await replacePassword(tx, id, passwordHash);
    return insertSession(tx, id, stores.settings.sessionSeconds);
  });
}

/** A code dies with its issuer's authority, or an admin could keep a way into any account after being demoted. */
async function findClaim(db: Queryable, code: string): Promise<Claim> {
  const [claim] = await db.query<Claim>(
    `SELECT user_id AS "userId", issuer_id AS "issuerId"
     FROM account.claim_code c JOIN account.user issuer ON issuer.id = issuer_id
     WHERE c.id = $1 AND expires_at > now() AND ${IS_ACTIVE_ADMIN}`,
    [digest(code.trim())],
  );
  if (!claim)
    throw badInput("code", "This claim code is wrong, used or expired. Ask an admin for a new one.", {
      reason: "WRONG_CLAIM_CODE",
    });
  return claim;
}
