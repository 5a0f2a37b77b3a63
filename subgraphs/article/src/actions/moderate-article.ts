import { type ArticleId, type BoardId, forbidden, hasRole, limitExceeded, limits, notFound } from "@hotboard/core";
import {
  appendAudit,
  appendEvent,
  type AuditAction,
  requireAuthorityOver,
  type Transaction,
  writeAs,
} from "@hotboard/prisma";
import { requireRole } from "@hotboard/subgraph-kit";
import type { Context } from "../context.ts";
import type { ArticleRow } from "../stores/articles.ts";
import { selectBoardTotals } from "../stores/boards.ts";
import { lockBoards, lockLiveArticle } from "../stores/locks.ts";
import { countInRanges } from "../stores/page-ranges.ts";

export function setArticleLocked(context: Context, id: ArticleId, locked: boolean): Promise<ArticleRow> {
  return moderate(context, id, locked ? "LOCK" : "UNLOCK", async (tx, article) => {
    if (article.locked === locked) return null;
    await tx.orm.article.Article.where({ id: BigInt(id) }).updateAndCount({ locked });
    return { locked };
  });
}

export function setArticlePinned(context: Context, id: ArticleId, pinned: boolean): Promise<ArticleRow> {
  return moderate(context, id, pinned ? "PIN" : "UNPIN", async (tx, article) => {
    if (article.pinned === pinned) return null;
    if (pinned) await requireRoomToPin(tx, article.boardId);
    await tx.orm.article.Article.where({ id: BigInt(id) }).updateAndCount({ pinned });
    return { pinned };
  });
}

/** A pin belongs to the board, so a moved article loses it. */
export function moveArticle(context: Context, id: ArticleId, slug: string): Promise<ArticleRow> {
  return moderate(
    context,
    id,
    "MOVE",
    async (tx, article) => {
      const boards = await lockBoards(tx, { ids: [article.boardId], slugs: [slug] });
      const target = boards.find((board) => board.slug === slug);
      if (!target) throw notFound("board", "board");
      if (target.id === article.boardId) return null;
      if (!hasRole(context.viewer, target.postingRole)) {
        throw forbidden(`Only ${target.postingRole.toLowerCase()}s may move an article to this board.`, {
          reason: "ROLE_REQUIRED",
        });
      }
      await tx.orm.article.Article.where({ id: BigInt(id) }).updateAndCount({
        boardId: BigInt(target.id),
        pinned: false,
      });
      await countInRanges(tx, article.boardId, [id], -1);
      await countInRanges(tx, target.id, [id], 1);
      appendEvent(tx, { type: "article.moved", articleId: id });
      return { boardId: target.id, pinned: false };
    },
    slug,
  );
}

/** `change` returns the fields that it changed, or null when the article was that way already. */
function moderate(
  context: Context,
  id: ArticleId,
  action: AuditAction,
  change: (tx: Transaction, article: ArticleRow) => Promise<Partial<ArticleRow> | null>,
  reason?: string,
): Promise<ArticleRow> {
  const moderator = requireRole(context, "MODERATOR");
  return writeAs(context.stores.db, moderator, async (tx) => {
    const article = await lockLiveArticle(tx, id);
    await requireAuthorityOver(tx, moderator, article.authorId);
    const changed = await change(tx, article);
    if (!changed) return article;
    await appendAudit(tx, { actorId: moderator.id, action, targetKind: "ARTICLE", targetId: id, reason });
    return { ...article, ...changed };
  });
}

async function requireRoomToPin(tx: Transaction, boardId: BoardId): Promise<void> {
  await lockBoards(tx, { ids: [boardId] });
  const [totals] = await selectBoardTotals(tx, [boardId]);
  if (totals!.pinnedIds.length < limits.pinnedArticles) return;
  throw limitExceeded("pinned", `A board holds at most ${limits.pinnedArticles} pinned articles; unpin one first.`, {
    reason: "TOO_MANY_PINNED",
    max: limits.pinnedArticles,
  });
}
