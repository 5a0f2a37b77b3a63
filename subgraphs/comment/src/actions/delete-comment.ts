import { type CommentId } from "@hotboard/core";
import { appendEvent, writeAs } from "@hotboard/prisma";
import { requireMember } from "@hotboard/subgraph-kit";
import type { Context } from "../context.ts";
import { settleComment } from "../stores/derived.ts";
import { lockOwnComment } from "../stores/locks.ts";

export function deleteComment(context: Context, id: CommentId): Promise<CommentId> {
  const author = requireMember(context);
  return writeAs(context.stores.db, author, async (tx) => {
    const comment = await lockOwnComment(tx, id, author);
    await tx.orm.comment.Comment.where({ id: BigInt(id) }).updateAndCount({ body: null, authorId: null });
    await settleComment(tx, comment, -1);
    appendEvent(tx, { type: "comment.deleted", articleId: comment.articleId, commentId: id });
    return id;
  });
}
