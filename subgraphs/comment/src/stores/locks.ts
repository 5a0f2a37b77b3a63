/** The lock order is accounts, then articles, then threads, each in id order. A thread's lock guards all its rows. */
import { type ArticleId, byId, type CommentId, forbidden, notFound, type UserId, type Viewer } from "@hotboard/core";
import { lockUnlessBusy, selectSkipped, type Transaction } from "@hotboard/prisma";

export interface LockedArticle {
  id: ArticleId;
  authorId: UserId | null;
  locked: boolean;
}

/** An article that is in neither is not live. */
export interface LockedThreads {
  held: Map<ArticleId, LockedArticle>;
  busy: Set<string>;
}

/** Holds these articles as they are, and locks their threads, making any that are missing. */
export async function lockLiveThreads(
  tx: Transaction,
  ids: Set<string>,
  skipLockedThreads: boolean,
): Promise<LockedThreads> {
  const wanted = skipLockedThreads
    ? ids.difference(await lockUnlessBusy(tx, "comment.thread", "article_id", ids))
    : ids;
  // `WHERE false` locks the row that is there without writing a new version of it.
  const rows = await tx.query<LockedArticle>(
    `WITH held AS (
       SELECT id, author_id, locked FROM article.live_article WHERE id = ANY($1) ORDER BY id FOR SHARE SKIP LOCKED
     ), thread AS (
       INSERT INTO comment.thread (article_id) SELECT id FROM held ORDER BY id
       ON CONFLICT (article_id) DO UPDATE SET abandoned = false WHERE false
     )
     SELECT id, author_id AS "authorId", locked FROM held`,
    [[...wanted]],
  );
  const held = byId(rows);
  return { held, busy: await selectSkipped(tx, "article.live_article", ids.difference(held)) };
}

/** Locks the threads that these articles have, whether or not the articles are live. Returns their ids. */
export async function lockThreads(tx: Transaction, ids: readonly string[]): Promise<ArticleId[]> {
  const rows = await tx.query<{ id: ArticleId }>(
    "SELECT article_id AS id FROM comment.thread WHERE article_id = ANY($1) ORDER BY article_id FOR UPDATE",
    [ids],
  );
  return rows.map(({ id }) => id);
}

export interface LockedComment {
  id: CommentId;
  articleId: ArticleId;
  authorId: UserId | null;
  path: Buffer;
  removed: boolean;
  articleRemoved: boolean;
}

/** A comment that is not deleted, though it or its article may be removed. */
export async function lockAnyComment(tx: Transaction, id: CommentId): Promise<LockedComment> {
  const [article] = await tx.query<{ articleId: ArticleId; articleRemoved: boolean }>(
    `SELECT id AS "articleId", removed_at IS NOT NULL AS "articleRemoved" FROM article.any_article
     WHERE id = (SELECT article_id FROM comment.comment WHERE id = $1) FOR SHARE`,
    [id],
  );
  if (!article) throw notFound("id", "comment");
  await lockThreads(tx, [article.articleId]);
  const [comment] = await tx.query<Omit<LockedComment, keyof typeof article>>(
    `SELECT id, author_id AS "authorId", path, removed_at IS NOT NULL AS removed
     FROM comment.comment WHERE id = $1 AND body IS NOT NULL`,
    [id],
  );
  if (!comment) throw notFound("id", "comment");
  return { ...comment, ...article };
}

export async function lockOwnComment(tx: Transaction, id: CommentId, author: Viewer): Promise<LockedComment> {
  const comment = await lockAnyComment(tx, id);
  if (comment.removed || comment.articleRemoved) throw notFound("id", "comment");
  if (comment.authorId !== author.id)
    throw forbidden("Only its author may change a comment.", { reason: "NOT_AUTHOR" });
  return comment;
}
