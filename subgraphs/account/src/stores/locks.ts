/** The lock order is one user's row, then the admins' lock. */
import { forbidden, HotboardError, notFound, quote, type UserId } from "@hotboard/core";
import { excludeWriter, type Transaction } from "@hotboard/prisma";
import { nameKey } from "@hotboard/text";
import { IS_ACTIVE_ADMIN, USER_COLUMNS, type UserRow } from "./users.ts";

/** Keeps out other changes to the account, and every write in the user's name. */
export async function lockUser(tx: Transaction, id: UserId): Promise<UserRow> {
  const [user] = await tx.query<UserRow>(`SELECT ${USER_COLUMNS} FROM account.user WHERE id = $1 FOR NO KEY UPDATE`, [
    id,
  ]);
  if (!user) throw notFound("userId", "user");
  await excludeWriter(tx, id);
  return user;
}

/** Also keeps out the workers that write about the user. */
export async function lockUserForDeletion(tx: Transaction, id: UserId): Promise<UserRow> {
  const user = await lockUser(tx, id);
  await tx.query("SELECT FROM account.user WHERE id = $1 FOR UPDATE", [id]);
  return user;
}

export async function lockUserNamed(tx: Transaction, name: string): Promise<UserRow> {
  const [user] = await tx.query<UserRow>(
    `SELECT ${USER_COLUMNS} FROM account.user WHERE name_key = $1 FOR NO KEY UPDATE`,
    [nameKey(name)],
  );
  if (!user) throw new HotboardError("NOT_FOUND", `There is no user named ${quote(name)}.`, { field: "name" });
  await excludeWriter(tx, user.id);
  return user;
}

/**
 * Call it before a locked user is banned, demoted or deleted. Such changes to admins take turns until they commit,
 * or two at once would each count on the other's admin remaining.
 */
export async function requireAnotherAdmin(tx: Transaction, leaving: UserRow): Promise<void> {
  if (leaving.role !== "ADMIN") return;
  await tx.query("SELECT pg_advisory_xact_lock(hashtextextended('account.admins', 0))");
  const others = await tx.query(`SELECT FROM account.user WHERE ${IS_ACTIVE_ADMIN} AND id <> $1 LIMIT 1`, [leaving.id]);
  if (others.length === 0)
    throw forbidden("This is the site's last admin. Make someone else an admin first.", { reason: "LAST_ADMIN" });
}
