/** What is derived from comment rows: which are hidden, each article's commenters, and its thread's counters. */
import type { ArticleId } from "@hotboard/core";
import type { Queryable, Transaction } from "@hotboard/prisma";
import { idsInPath } from "../path.ts";
import { type CommentRef, logChanges } from "./changes.ts";
import { isLive } from "./comments.ts";
import { type LockedComment, lockThreads } from "./locks.ts";

// Ids are positive, so every path below `c` sorts before its own followed by the byte 0x80.
const SHOULD_BE_HIDDEN = `CASE WHEN ${isLive("c")} THEN false ELSE (
  SELECT true FROM comment.comment below
  WHERE below.article_id = c.article_id AND below.path > c.path AND below.path < c.path || '\\x80'::bytea
    AND ${isLive("below")} LIMIT 1
) IS NULL END`;

/** The true commenters of the articles in $1. */
const trueCommenters = (filter = "true"): string => `
  SELECT a.id AS article_id, commenter.* FROM article.any_article a, LATERAL (
    SELECT c.author_id, min(c.created_at) AS first_at FROM comment.comment c
    WHERE c.article_id = a.id AND ${isLive("c")} AND c.author_id <> coalesce(a.author_id, 0) AND ${filter}
    GROUP BY c.author_id
  ) commenter WHERE a.id = ANY($1)`;

const trueCounts = (articleId: string): string => `
  (SELECT count(*) FROM comment.comment c WHERE c.article_id = ${articleId} AND ${isLive("c")}),
  (SELECT count(*) FROM comment.commenter WHERE article_id = ${articleId})`;

/** Follows one comment's deletion, removal or restoration (`step` 1), touching only its ancestors and its author. */
export async function settleComment(tx: Transaction, comment: LockedComment, step: 1 | -1): Promise<void> {
  const { id, articleId, authorId, path } = comment;
  const flipped = await rehide(tx, "c.id = ANY($1)", idsInPath(path));
  await tx.query("DELETE FROM comment.commenter WHERE article_id = $1 AND author_id = $2", [articleId, authorId]);
  await tx.query(
    `INSERT INTO comment.commenter (article_id, author_id, first_at) ${trueCommenters("c.author_id = $2")}`,
    [[articleId], authorId],
  );
  await tx.query(
    `UPDATE comment.thread SET comment_count = comment_count + $2,
       commenter_count = (SELECT count(*) FROM comment.commenter WHERE article_id = $1)
     WHERE article_id = $1`,
    [articleId, step],
  );
  const ancestors = flipped.filter((other) => other.id !== id);
  await logChanges(tx, step === 1 ? [...ancestors, comment] : [comment, ...ancestors]);
}

/**
 * Makes all that is derived from these articles' comments right, as after inserting rows in bulk.
 * Returns the comments that it hid or brought back.
 */
export async function recountThreads(tx: Transaction, articleIds: readonly string[]): Promise<CommentRef[]> {
  await tx.query(
    `INSERT INTO comment.thread (article_id)
     SELECT id FROM unnest($1::bigint[]) a (id) WHERE (SELECT true FROM comment.comment WHERE article_id = a.id LIMIT 1)
     ORDER BY id ON CONFLICT DO NOTHING`,
    [articleIds],
  );
  const ids = await lockThreads(tx, articleIds);
  await tx.query("DELETE FROM comment.commenter WHERE article_id = ANY($1)", [ids]);
  await tx.query(`INSERT INTO comment.commenter (article_id, author_id, first_at) ${trueCommenters()}`, [ids]);
  await tx.query(
    `UPDATE comment.thread t SET (comment_count, commenter_count) = (${trueCounts("t.article_id")}),
       change_count = greatest(change_count, (SELECT max(n) FROM comment.thread_change WHERE article_id = t.article_id))
     WHERE article_id = ANY($1)`,
    [ids],
  );
  return rehide(tx, "c.article_id = ANY($1)", ids);
}

function rehide(tx: Transaction, filter: string, ids: string[]): Promise<CommentRef[]> {
  return tx.query(
    `WITH flipped AS (
       UPDATE comment.comment c SET hidden = NOT hidden WHERE ${filter} AND hidden <> ${SHOULD_BE_HIDDEN}
       RETURNING id, article_id, path
     )
     SELECT id, article_id AS "articleId" FROM flipped ORDER BY path`,
    [ids],
  );
}

/** One statement, so one snapshot: writes in flight cause no false alarm. */
export async function selectMiscounted(db: Queryable, articleIds: ArticleId[]): Promise<ArticleId[]> {
  const rows = await db.query<{ id: ArticleId }>(
    `SELECT article_id AS id FROM comment.comment c WHERE article_id = ANY($1) AND hidden <> ${SHOULD_BE_HIDDEN}
     UNION
     SELECT article_id FROM (${trueCommenters()}) truth
     FULL JOIN (SELECT * FROM comment.commenter WHERE article_id = ANY($1)) kept USING (article_id, author_id)
     WHERE truth.first_at IS DISTINCT FROM kept.first_at
     UNION
     SELECT a.id FROM unnest($1::bigint[]) a (id) LEFT JOIN comment.thread t ON t.article_id = a.id
     WHERE (coalesce(t.comment_count, 0), coalesce(t.commenter_count, 0)) <> (${trueCounts("a.id")})`,
    [articleIds],
  );
  return rows.map(({ id }) => id);
}
