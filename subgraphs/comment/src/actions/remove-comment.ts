import { type CommentId, limits, requireText } from "@hotboard/core";
import { appendAudit, appendEvent, requireAuthorityOver, writeAs } from "@hotboard/prisma";
import { requireRole } from "@hotboard/subgraph-kit";
import type { Context } from "../context.ts";
import { settleComment } from "../stores/derived.ts";
import { lockAnyComment } from "../stores/locks.ts";

export function setCommentRemoved(
  context: Context,
  id: CommentId,
  removed: boolean,
  reason: string,
): Promise<CommentId> {
  const moderator = requireRole(context, "MODERATOR");
  requireText("reason", reason, limits.reason);
  return writeAs(context.stores.db, moderator, async (tx) => {
    const comment = await lockAnyComment(tx, id);
    await requireAuthorityOver(tx, moderator, comment.authorId);
    if (comment.removed === removed) return id;
    await tx.orm.comment.Comment.where({ id: BigInt(id) }).updateAndCount({ removedAt: removed ? new Date() : null });
    await settleComment(tx, comment, removed ? -1 : 1);
    const auditId = await appendAudit(tx, {
      actorId: moderator.id,
      action: removed ? "REMOVE" : "RESTORE",
      targetKind: "COMMENT",
      targetId: id,
      reason,
    });
    const about = { articleId: comment.articleId, commentId: id };
    appendEvent(tx, removed ? { type: "comment.removed", ...about, auditId } : { type: "comment.restored", ...about });
    return id;
  });
}
