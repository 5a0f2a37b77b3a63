import { type BoardId, conflict, notFound } from "@hotboard/core";
import { appendAudit, appendEventsFrom, type Transaction, writeAs } from "@hotboard/prisma";
import { requireRole } from "@hotboard/subgraph-kit";
import type { Context } from "../context.ts";
import { countRemovedArticles, selectBoardTotals } from "../stores/boards.ts";
import { lockBoards } from "../stores/locks.ts";

export function deleteBoard(context: Context, slug: string, expectedArticleCount: number): Promise<BoardId> {
  const admin = requireRole(context, "ADMIN");
  return writeAs(
    context.stores.db,
    admin,
    async (tx) => {
      const [board] = await lockBoards(tx, { slugs: [slug] });
      if (!board) throw notFound("slug", "board");
      await requireArticleCount(tx, board.id, expectedArticleCount);
      await appendEventsFrom(
        tx,
        "article.deleted",
        "DELETE FROM article.article WHERE board_id = $1 RETURNING id AS article_id, NULL::bigint AS comment_id",
        [board.id],
      );
      const boardId = BigInt(board.id);
      await tx.orm.article.PageRange.where({ boardId }).deleteAndCount();
      await tx.orm.article.Board.where({ id: boardId }).deleteAndCount();
      await appendAudit(tx, {
        actorId: admin.id,
        action: "DELETE_BOARD",
        targetKind: "BOARD",
        targetId: board.id,
        reason: slug,
      });
      return board.id;
    },
    { long: true },
  );
}

/** Removed articles count, since they could be restored until now. The board must be locked. */
async function requireArticleCount(tx: Transaction, id: BoardId, expected: number): Promise<void> {
  const [totals] = await selectBoardTotals(tx, [id]);
  const [removed] = await countRemovedArticles(tx, [id]);
  const held = totals!.articleCount + removed!;
  if (held === expected) return;
  throw conflict(
    "expectedArticleCount",
    `The board holds ${held} articles (${removed} of them removed), not ${expected}.`,
    { reason: "ARTICLE_COUNT_CHANGED" },
  );
}
