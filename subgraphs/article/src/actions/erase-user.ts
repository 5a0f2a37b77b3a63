import type { ArticleId, BoardId } from "@hotboard/core";
import { appendEventsFrom, type Transaction } from "@hotboard/prisma";
import type { EraseUser } from "@hotboard/subgraph-kit";
import { lockBoards } from "../stores/locks.ts";
import { countInRanges } from "../stores/page-ranges.ts";

/** What an article says once its author has taken its text away and other people's comments keep it standing. */
const ERASED_TITLE = "[deleted]";

export const eraseUser: EraseUser<Transaction> = async (tx, userId, mode) => {
  if (mode === "DELETE_POSTS") await deleteUnansweredArticles(tx, userId);
  await appendEventsFrom(
    tx,
    "article.edited",
    `UPDATE article.article SET author_id = NULL,
       title = CASE WHEN $2 THEN '${ERASED_TITLE}' ELSE title END, body = CASE WHEN $2 THEN '' ELSE body END
     WHERE author_id = $1 RETURNING id AS article_id, NULL::bigint AS comment_id`,
    [userId, mode === "DELETE_POSTS"],
  );
};

async function deleteUnansweredArticles(tx: Transaction, userId: string): Promise<void> {
  // Locked first, so that the next statement sees every comment that was being written.
  await tx.query("SELECT count(*) FROM (SELECT FROM article.article WHERE author_id = $1 ORDER BY id FOR UPDATE) own", [
    userId,
  ]);
  const boards = await tx.query<{ boardId: BoardId; ids: ArticleId[]; liveIds: ArticleId[] | null }>(
    `SELECT board_id AS "boardId", array_agg(id) AS ids, array_agg(id) FILTER (WHERE removed_at IS NULL) AS "liveIds"
     FROM article.article a WHERE author_id = $1
       AND NOT EXISTS (SELECT FROM comment.any_comment WHERE article_id = a.id AND author_id IS DISTINCT FROM $1)
     GROUP BY board_id`,
    [userId],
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
