import { type ArticleId } from "@hotboard/core";
import { appendEvent, writeAs } from "@hotboard/prisma";
import { requireMember } from "@hotboard/subgraph-kit";
import type { Context } from "../context.ts";
import { lockBoards, lockOwnArticle } from "../stores/locks.ts";
import { countInRanges } from "../stores/page-ranges.ts";

export function deleteArticle(context: Context, id: ArticleId): Promise<ArticleId> {
  const author = requireMember(context);
  return writeAs(context.stores.db, author, async (tx) => {
    const { boardId } = await lockOwnArticle(tx, id, author);
    await lockBoards(tx, { ids: [boardId] });
    await tx.orm.article.Article.where({ id: BigInt(id) }).deleteAndCount();
    await countInRanges(tx, boardId, [id], -1);
    appendEvent(tx, { type: "article.deleted", articleId: id });
    return id;
  });
}
