import { notFound } from "@hotboard/core";
import { writeAs } from "@hotboard/prisma";
import { requireMember } from "@hotboard/subgraph-kit";
import type { Context } from "../context.ts";
import type { ViewerModel } from "../models.ts";

/** Numbers follow commit order, so one that arrives later can never fall under the mark unseen. */
export function markNotificationsRead(context: Context, upTo: string): Promise<ViewerModel> {
  const member = requireMember(context);
  const { id } = member;
  const { db, wake } = context.stores;
  return writeAs(db, member, async (tx) => {
    const marked = await tx.query(
      `UPDATE notification.inbox SET read_n = greatest(read_n, note.n) FROM notification.notification note
       WHERE user_id = $1 AND note.id = $2 AND note.recipient_id = $1 RETURNING true`,
      [id, upTo],
    );
    if (marked.length === 0) throw notFound("upTo", "notification");
    wake(tx, [id]);
    return { id };
  });
}
