import type { Cache, Caches } from "@hotboard/cache";
import { type ArticleId, type CommentId, type Tag, tags, type UserId } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";
import { byId } from "@hotboard/subgraph-kit";
import type { BodyFormat } from "@hotboard/text";

/** A comment as readers see it. One that is deleted or removed has no author and no body. */
export interface CommentRow {
  id: CommentId;
  articleId: ArticleId;
  parentId: CommentId | null;
  /** Its path in hexadecimal. */
  sortKey: string;
  authorId: UserId | null;
  body: string | null;
  format: BodyFormat | null;
  createdAt: string;
  editedAt: string | null;
}

/** SQL that is true when the comment with this alias is neither deleted nor removed. */
export const isLive = (alias: string): string => `(${alias}.body IS NOT NULL AND ${alias}.removed_at IS NULL)`;

/** Every read takes these columns of `c`, so removed text never leaves the database. */
export const COMMENT_COLUMNS = `c.id, c.article_id AS "articleId", c.parent_id AS "parentId",
  encode(c.path, 'hex') AS "sortKey", core.iso(c.created_at) AS "createdAt",
  CASE WHEN ${isLive("c")} THEN c.author_id END AS "authorId",
  CASE WHEN ${isLive("c")} THEN c.body END AS body,
  CASE WHEN ${isLive("c")} THEN c.format END AS format,
  CASE WHEN ${isLive("c")} THEN core.iso(c.edited_at) END AS "editedAt"`;

/** A subquery and not a join, which the planner could turn into a scan of every article. */
export const ON_LIVE_ARTICLE = "(SELECT true FROM article.live_article WHERE id = c.article_id)";

/** What ends a cached read of an article's comments. */
export const threadTags = (articleId: ArticleId): Tag[] => [tags.article(articleId), tags.comments(articleId)];

export function selectComments(db: Queryable, ids: CommentId[]): Promise<CommentRow[]> {
  return db.query(
    `SELECT ${COMMENT_COLUMNS} FROM comment.comment c WHERE c.id = ANY($1) AND NOT c.hidden AND ${ON_LIVE_ARTICLE}`,
    [ids],
  );
}

export function commentCache(db: Queryable, caches: Caches): Cache<CommentId, CommentRow> {
  return caches({
    name: "comment",
    maxMegabytes: 2,
    // An absent comment names no article, and restoring either could bring it back.
    tags: (id, comment) => [tags.comment(id), comment ? tags.article(comment.articleId) : tags.articles],
    load: async (ids) => byId(await selectComments(db, ids)),
  });
}
