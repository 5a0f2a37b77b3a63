import { forbidden, HotboardError, type Role, type UserId, type Viewer } from "@hotboard/core";
import type { Transaction } from "./transaction.ts";

/**
 * Holds these accounts against deletion until the commit, so that a worker writes nothing about an erased user.
 * Call it first: the lock order is accounts, then articles, then the rest. Returns those that still exist.
 */
export async function lockMembers(tx: Transaction, ids: UserId[]): Promise<Set<UserId>> {
  const rows = await tx.query<{ id: UserId }>(
    "SELECT id FROM account.member WHERE id = ANY($1) ORDER BY id FOR KEY SHARE",
    [ids],
  );
  return new Set(rows.map(({ id }) => id));
}

export const accountGone = (): HotboardError => new HotboardError("UNAUTHENTICATED", "This account has been deleted.");

/** A moderator cannot act on an admin, or on what an admin wrote. */
export async function requireAuthorityOver(tx: Transaction, actor: Viewer, userId: UserId | null): Promise<void> {
  if (actor.role === "ADMIN" || userId === null) return;
  const [user] = await tx.query<{ role: Role }>("SELECT role FROM account.member WHERE id = $1", [userId]);
  if (user?.role === "ADMIN")
    throw forbidden("A moderator cannot act on an admin or on an admin's posts.", { reason: "ADMIN_PROTECTED" });
}
