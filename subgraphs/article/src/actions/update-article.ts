import { type ArticleId, conflict, limits, requireLine, requireText } from "@hotboard/core";
import { appendEvent, writeAs } from "@hotboard/prisma";
import { requireMember } from "@hotboard/subgraph-kit";
import type { Context } from "../context.ts";
import type { UpdateArticleInput } from "../generated/resolvers.ts";
import { ARTICLE_COLUMNS, type ArticleRow } from "../stores/articles.ts";
import { lockOwnArticle } from "../stores/locks.ts";

export function updateArticle(context: Context, id: ArticleId, input: UpdateArticleInput): Promise<ArticleRow> {
  const author = requireMember(context);
  const title = input.title == null ? null : requireLine("title", input.title, limits.title);
  const body = input.body == null ? null : requireText("body", input.body, limits.body);
  return writeAs(context.stores.db, author, async (tx) => {
    const article = await lockOwnArticle(tx, id, author);
    if (article.version !== input.expectedVersion) {
      throw conflict("expectedVersion", `The article is at version ${article.version}, not ${input.expectedVersion}.`, {
        reason: "EDITED_ELSEWHERE",
      });
    }
    if (title === null && body === null && input.format == null) return article;
    const [edited] = await tx.query<ArticleRow>(
      `UPDATE article.article
       SET title = coalesce($2, title), body = coalesce($3, body), format = coalesce($4, format),
         version = version + 1, edited_at = now()
       WHERE id = $1 RETURNING ${ARTICLE_COLUMNS}`,
      [id, title, body, input.format ?? null],
    );
    appendEvent(tx, { type: "article.edited", articleId: id });
    return edited!;
  });
}
