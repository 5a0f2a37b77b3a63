import { badInput, forbidden, limits, requireText, type UserId } from "@hotboard/core";
import { appendAudit, requireAuthorityOver, type Transaction, writeAs } from "@hotboard/prisma";
import { requireRole } from "@hotboard/subgraph-kit";
import type { Context } from "../context.ts";
import { lockUser, requireAnotherAdmin } from "../stores/locks.ts";
import { currentBan, USER_COLUMNS, type UserRow } from "../stores/users.ts";

/** Later than this, an RFC 3339 time in UTC would need a fifth digit for its year. */
const LATEST = Date.UTC(9999, 11, 31, 23, 59, 59, 999);

/** A new ban replaces the one in force. */
export function banUser(context: Context, id: UserId, until: string | null, reason: string): Promise<UserRow> {
  const moderator = requireRole(context, "MODERATOR");
  requireText("reason", reason, limits.reason);
  const end = until === null ? null : new Date(until);
  if (end && !(end.getTime() > Date.now() && end.getTime() <= LATEST)) {
    throw badInput("until", '"until" must be in the future, before the year 10000. Leave it out for a permanent ban.');
  }
  if (id === moderator.id) throw forbidden("You cannot ban yourself.");
  return writeAs(context.stores.db, moderator, async (tx) => {
    const user = await lockUser(tx, id);
    await requireAuthorityOver(tx, moderator, id);
    await requireAnotherAdmin(tx, user);
    await appendAudit(tx, { actorId: moderator.id, action: "BAN", targetKind: "USER", targetId: id, reason });
    return writeBan(tx, id, reason, end);
  });
}

export function unbanUser(context: Context, id: UserId): Promise<UserRow> {
  const moderator = requireRole(context, "MODERATOR");
  return writeAs(context.stores.db, moderator, async (tx) => {
    const user = await lockUser(tx, id);
    await requireAuthorityOver(tx, moderator, id);
    if (!currentBan(user)) return user;
    await appendAudit(tx, { actorId: moderator.id, action: "UNBAN", targetKind: "USER", targetId: id });
    return writeBan(tx, id, null, null);
  });
}

async function writeBan(tx: Transaction, id: UserId, reason: string | null, until: Date | null): Promise<UserRow> {
  const [user] = await tx.query<UserRow>(
    `UPDATE account.user SET ban_reason = $2, banned_until = $3 WHERE id = $1 RETURNING ${USER_COLUMNS}`,
    [id, reason, until],
  );
  return user!;
}
