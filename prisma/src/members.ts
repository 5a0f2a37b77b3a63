import { forbidden, HotboardError, type Role, type UserId, type Viewer } from "@hotboard/core";
import { selectSkipped } from "./busy.ts";
import type { Transaction } from "./transaction.ts";

/**
 * Holds these accounts against deletion until the commit, so that a worker writes nothing about an erased user.
 * Call it first: the lock order is accounts, then articles, then the rest. An account that is gone is in neither set.
 */
export async function lockMembers(tx: Transaction, ids: UserId[]): Promise<{ held: Set<UserId>; busy: Set<string> }> {
  const rows = await tx.query<{ id: UserId }>(
    "SELECT id FROM account.member WHERE id = ANY($1) FOR KEY SHARE SKIP LOCKED",
    [ids],
  );
  const held = new Set(rows.map(({ id }) => id));
  return { held, busy: await selectSkipped(tx, "account.member", new Set(ids).difference(held)) };
}

export const accountGone = (): HotboardError => new HotboardError("UNAUTHENTICATED", "This account has been deleted.");

/** A moderator cannot act on an admin, or on what an admin wrote. */
export async function requireAuthorityOver(tx: Transaction, actor: Viewer, userId: UserId | null): Promise<void> {
  if (actor.role === "ADMIN" || userId === null) return;
  const [user] = await tx.query<{ role: Role }>("SELECT role FROM account.member WHERE id = $1", [userId]);
  if (user?.role === "ADMIN")
    throw forbidden("A moderator cannot act on an admin or on an admin's posts.", { reason: "ADMIN_PROTECTED" });
}
