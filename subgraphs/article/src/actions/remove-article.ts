import { type ArticleId, limits, requireText, type Viewer } from "@hotboard/core";
import { appendAudit, appendEvent, requireAuthorityOver, type Transaction, writeAs } from "@hotboard/prisma";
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
    await changeRemoval(tx, id, removed, moderator, reason);
    return id;
  });
}

/** `moderator` is null for the command line. */
export async function changeRemoval(
  tx: Transaction,
  id: ArticleId,
  removed: boolean,
  moderator: Viewer | null,
  reason: string,
): Promise<void> {
  const article = await lockAnyArticle(tx, id);
  if (moderator) await requireAuthorityOver(tx, moderator, article.authorId);
  if (article.removed === removed) return;
  await lockBoards(tx, { ids: [article.boardId] });
  // It loses its pin, or restoring it could pass the board's limit.
  await tx.orm.article.Article.where({ id: BigInt(id) }).updateAndCount({
    removedAt: removed ? new Date() : null,
    pinned: false,
  });
  await countInRanges(tx, article.boardId, [id], removed ? -1 : 1);
  const action = removed ? "REMOVE" : "RESTORE";
  const auditId = await appendAudit(tx, {
    actorId: moderator?.id ?? null,
    action,
    targetKind: "ARTICLE",
    targetId: id,
    reason,
  });
  appendEvent(
    tx,
    removed ? { type: "article.removed", articleId: id, auditId } : { type: "article.restored", articleId: id },
  );
}
