import { type ArticleId, type BoardId, type UserId } from "@hotboard/core";
import { appendEventsFrom, type Transaction } from "@hotboard/prisma";
import type { EraseUser } from "@hotboard/subgraph-kit";
import { lockBoards } from "../stores/locks.ts";
import { countInRanges } from "../stores/page-ranges.ts";

const BATCH_SIZE = 500;

/** What an article says once its author has taken its text away and other people's comments keep it standing. */
const ERASED_TITLE = "[deleted]";

/** Erases the user's oldest articles. It is called again for as long as they have any. */
export const eraseUser: EraseUser<Transaction> = async (tx, userId, mode) => {
  // Locked first, so that the next statement sees every comment that was being written.
  const own = await tx.query<{ id: ArticleId }>(
    `SELECT id FROM article.article WHERE author_id >= $1 AND author_id <= $1
     ORDER BY author_id, id LIMIT ${BATCH_SIZE} FOR UPDATE`,
    [userId],
  );
  if (own.length === 0) return;
  const ids = own.map(({ id }) => id);
  if (mode === "DELETE_POSTS") await deleteUnanswered(tx, userId, ids);
  await appendEventsFrom(
    tx,
    "article.edited",
    `UPDATE article.article SET author_id = NULL,
       title = CASE WHEN $2 THEN '${ERASED_TITLE}' ELSE title END, body = CASE WHEN $2 THEN '' ELSE body END
     WHERE id = ANY($1) RETURNING id AS article_id, NULL::bigint AS comment_id`,
    [ids, mode === "DELETE_POSTS"],
  );
};

async function deleteUnanswered(tx: Transaction, userId: UserId, articleIds: ArticleId[]): Promise<void> {
  const boards = await tx.query<{ boardId: BoardId; ids: ArticleId[]; liveIds: ArticleId[] | null }>(
    `SELECT board_id AS "boardId", array_agg(id) AS ids, array_agg(id) FILTER (WHERE removed_at IS NULL) AS "liveIds"
     FROM article.article a WHERE id = ANY($1)
       AND (SELECT true FROM comment.any_comment WHERE article_id = a.id AND author_id IS DISTINCT FROM $2 LIMIT 1) IS NULL
     GROUP BY board_id`,
    [articleIds, userId],
  );
  await lockBoards(tx, { ids: boards.map(({ boardId }) => boardId) });
  for (const { boardId, ids, liveIds } of boards) {
    await appendEventsFrom(
      tx,
      "article.deleted",
      "DELETE FROM article.article WHERE id = ANY($1) RETURNING id AS article_id, NULL::bigint AS comment_id",
      [ids],
    );
    await countInRanges(tx, boardId, liveIds ?? [], -1);
  }
}
