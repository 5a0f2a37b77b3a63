import { type BoardId, conflict, notFound, tags } from "@hotboard/core";
import { appendAudit, appendChange, appendEventsFrom } from "@hotboard/prisma";
import { requireRole } from "@hotboard/subgraph-kit";
import type { Context } from "../context.ts";
import { selectBoardTotals } from "../stores/boards.ts";
import { lockBoards } from "../stores/locks.ts";

export function deleteBoard(context: Context, slug: string, expectedArticleCount: number): Promise<BoardId> {
  const admin = requireRole(context, "ADMIN");
  return context.stores.db.transaction(
    async (tx) => {
      const [board] = await lockBoards(tx, { slugs: [slug] });
      if (!board) throw notFound("slug", "board");
      const [totals] = await selectBoardTotals(tx, [board.id]);
      if (totals!.articleCount !== expectedArticleCount) {
        throw conflict(
          "expectedArticleCount",
          `The board holds ${totals!.articleCount} articles, not ${expectedArticleCount}.`,
        );
      }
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
      appendChange(tx, tags.everything);
      return board.id;
    },
    { long: true },
  );
}
