import { type ArticleId, limits, requireText, tags } from "@hotboard/core";
import { appendAudit, appendChange, appendEvent, requireAuthorityOver, writeAs } from "@hotboard/prisma";
import { requireRole } from "@hotboard/subgraph-kit";
import type { Context } from "../context.ts";
import { lockAnyArticle, lockBoards } from "../stores/locks.ts";
import { countInRanges } from "../stores/page-ranges.ts";

export function setArticleRemoved(
  context: Context,
  id: ArticleId,
  removed: boolean,
  reason: string,
): Promise<ArticleId> {
  const moderator = requireRole(context, "MODERATOR");
  requireText("reason", reason, limits.reason);
  return writeAs(context.stores.db, moderator, async (tx) => {
    const article = await lockAnyArticle(tx, id);
    await requireAuthorityOver(tx, moderator, article.authorId);
    if (article.removed === removed) return id;
    await lockBoards(tx, { ids: [article.boardId] });
    // It loses its pin, or restoring it could pass the board's limit.
    await tx.orm.article.Article.where({ id: BigInt(id) }).updateAndCount({
      removedAt: removed ? new Date() : null,
      pinned: false,
    });
    await countInRanges(tx, article.boardId, [id], removed ? -1 : 1);
    const action = removed ? "REMOVE" : "RESTORE";
    const auditId = await appendAudit(tx, {
      actorId: moderator.id,
      action,
      targetKind: "ARTICLE",
      targetId: id,
      reason,
    });
    appendEvent(
      tx,
      removed ? { type: "article.removed", articleId: id, auditId } : { type: "article.restored", articleId: id },
    );
    appendChange(tx, tags.article(id), tags.listings);
    return id;
  });
}
