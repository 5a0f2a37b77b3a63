/** The lock order is accounts, then an article, then boards in id order. */
import { type ArticleId, type BoardId, forbidden, notFound, type Role, type Viewer } from "@hotboard/core";
import type { Transaction } from "@hotboard/prisma";
import { ARTICLE_COLUMNS, type ArticleRow } from "./articles.ts";

export interface LockedBoard {
  id: BoardId;
  slug: string;
  postingRole: Role;
}

/** A board's lock guards its page ranges and its pins. Returns the boards that exist. */
export function lockBoards(
  tx: Transaction,
  { ids = [], slugs = [] }: { ids?: BoardId[]; slugs?: string[] },
): Promise<LockedBoard[]> {
  return tx.query(
    `SELECT id, slug, posting_role AS "postingRole" FROM article.board
     WHERE id = ANY($1) OR slug = ANY($2) ORDER BY id FOR NO KEY UPDATE`,
    [ids, slugs],
  );
}

/** Waits for every write that holds the article `FOR SHARE` or `FOR KEY SHARE`, and keeps new ones out. */
export async function lockAnyArticle(tx: Transaction, id: ArticleId): Promise<ArticleRow & { removed: boolean }> {
  const [article] = await tx.query<ArticleRow & { removed: boolean }>(
    `SELECT ${ARTICLE_COLUMNS}, removed_at IS NOT NULL AS removed FROM article.article WHERE id = $1 FOR UPDATE`,
    [id],
  );
  if (!article) throw notFound("id", "article");
  return article;
}

export async function lockLiveArticle(tx: Transaction, id: ArticleId): Promise<ArticleRow> {
  const article = await lockAnyArticle(tx, id);
  if (article.removed) throw notFound("id", "article");
  return article;
}

export async function lockOwnArticle(tx: Transaction, id: ArticleId, author: Viewer): Promise<ArticleRow> {
  const article = await lockLiveArticle(tx, id);
  if (article.authorId !== author.id)
    throw forbidden("Only its author may change an article.", { reason: "NOT_AUTHOR" });
  return article;
}
