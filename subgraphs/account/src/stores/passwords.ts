import { type UserId } from "@hotboard/core";
import { excludeWriter, type Queryable, type Transaction } from "@hotboard/prisma";

export interface StoredPassword {
  id: UserId;
  passwordHash: string | null;
}

export async function selectPassword(
  db: Queryable,
  column: "id" | "name_key",
  value: string,
): Promise<StoredPassword | undefined> {
  const [stored] = await db.query<StoredPassword>(
    `SELECT id, password_hash AS "passwordHash" FROM account.user WHERE ${column} = $1`,
    [value],
  );
  return stored;
}

/**
 * A password is checked outside any transaction, since that is slow. This locks the user, and is false
 * if the password has been replaced, or the account deleted, in the meantime.
 */
export async function lockWithPassword(tx: Transaction, { id, passwordHash }: StoredPassword): Promise<boolean> {
  const rows = await tx.query(
    "SELECT FROM account.user WHERE id = $1 AND password_hash IS NOT DISTINCT FROM $2 FOR NO KEY UPDATE",
    [id, passwordHash],
  );
  return rows.length > 0;
}

/** Also closes every other way in that Hotboard has issued: the claim code, and all sessions but one. */
export async function replacePassword(
  tx: Transaction,
  id: UserId,
  passwordHash: string,
  keptSessionId: string | null = null,
): Promise<void> {
  await excludeWriter(tx, id);
  await tx.orm.account.User.where({ id: BigInt(id) }).updateAndCount({ passwordHash });
  await tx.orm.account.ClaimCode.where({ userId: BigInt(id) }).deleteAndCount();
  await tx.query("DELETE FROM account.session WHERE user_id = $1 AND id IS DISTINCT FROM $2", [id, keptSessionId]);
}
