import { type CommentId, conflict, limits, requireStorable, requireText } from "@hotboard/core";
import { appendEvent, writeAs } from "@hotboard/prisma";
import { requireMember } from "@hotboard/subgraph-kit";
import type { Context } from "../context.ts";
import type { MutationUpdateCommentArgs } from "../generated/resolvers.ts";
import { logChanges } from "../stores/changes.ts";
import { COMMENT_COLUMNS, type CommentRow } from "../stores/comments.ts";
import { lockOwnComment } from "../stores/locks.ts";

export function updateComment(
  context: Context,
  id: CommentId,
  { body, format, expectedBody }: Omit<MutationUpdateCommentArgs, "id">,
): Promise<CommentRow> {
  const author = requireMember(context);
  requireText("body", body, limits.comment);
  requireStorable("expectedBody", expectedBody ?? "");
  return writeAs(context.stores.db, author, async (tx) => {
    const { articleId } = await lockOwnComment(tx, id, author);
    const [edited] = await tx.query<CommentRow>(
      `UPDATE comment.comment c SET body = $2, format = coalesce($4, format), edited_at = now()
       WHERE id = $1 AND body = coalesce($3, body) RETURNING ${COMMENT_COLUMNS}`,
      [id, body, expectedBody ?? null, format ?? null],
    );
    if (!edited) throw conflict("expectedBody", "The comment has another body by now.", { reason: "EDITED_ELSEWHERE" });
    await logChanges(tx, [{ id, articleId }]);
    appendEvent(tx, { type: "comment.edited", articleId, commentId: id });
    return edited;
  });
}
