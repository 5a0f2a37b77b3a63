import { type ArticleId } from "@hotboard/core";
import { appendEventsFrom, type Transaction } from "@hotboard/prisma";
import type { EraseUser } from "@hotboard/subgraph-kit";
import { type CommentRef, logChanges } from "../stores/changes.ts";
import { recountThreads } from "../stores/derived.ts";
import { lockThreads } from "../stores/locks.ts";

const BATCH_SIZE = 500;

/** Erases the user's oldest comments, and never a reply to one. It is called again for as long as they have any. */
export const eraseUser: EraseUser<Transaction> = async (tx, userId, mode) => {
  const own = await tx.query<CommentRef>(
    `SELECT id, article_id AS "articleId" FROM comment.comment WHERE author_id >= $1 AND author_id <= $1
     ORDER BY author_id, id LIMIT ${BATCH_SIZE}`,
    [userId],
  );
  if (own.length === 0) return;
  const ownIds = new Set(own.map(({ id }) => id));
  const articleIds: ArticleId[] = [...new Set(own.map(({ articleId }) => articleId))];
  await lockThreads(tx, articleIds);
  const deleting = mode === "DELETE_POSTS";
  await appendEventsFrom(
    tx,
    deleting ? "comment.deleted" : "comment.edited",
    `UPDATE comment.comment SET author_id = NULL, body = CASE WHEN $2 THEN NULL ELSE body END
     WHERE id = ANY($1) RETURNING article_id, id AS comment_id`,
    [[...ownIds], deleting],
  );
  const hidden = await recountThreads(tx, articleIds);
  await logChanges(tx, [...own, ...hidden.filter(({ id }) => !ownIds.has(id))]);
};
