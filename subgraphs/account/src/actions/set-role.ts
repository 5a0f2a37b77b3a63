import { type Role, type UserId } from "@hotboard/core";
import { appendAudit, type Database, type Transaction, writeAs } from "@hotboard/prisma";
import { requireRole } from "@hotboard/subgraph-kit";
import type { Context } from "../context.ts";
import { lockUser, lockUserNamed, requireAnotherAdmin } from "../stores/locks.ts";
import type { UserRow } from "../stores/users.ts";

export function setRole(context: Context, id: UserId, role: Role): Promise<UserRow> {
  const admin = requireRole(context, "ADMIN");
  return writeAs(context.stores.db, admin, async (tx) => changeRole(tx, admin.id, await lockUser(tx, id), role));
}

/** From the command line, so its audit entry has no actor. */
export async function assignRole(db: Database, name: string, role: Role): Promise<void> {
  await writeAs(db, null, async (tx) => changeRole(tx, null, await lockUserNamed(tx, name), role));
}

async function changeRole(tx: Transaction, actorId: UserId | null, user: UserRow, role: Role): Promise<UserRow> {
  if (user.role === role) return user;
  await requireAnotherAdmin(tx, user);
  await tx.orm.account.User.where({ id: BigInt(user.id) }).updateAndCount({ role });
  const reason = `${user.role} → ${role}`;
  await appendAudit(tx, { actorId, action: "SET_ROLE", targetKind: "USER", targetId: user.id, reason });
  return { ...user, role };
}
