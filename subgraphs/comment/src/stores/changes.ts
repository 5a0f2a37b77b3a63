import type { ArticleId, CommentId } from "@hotboard/core";
import type { Queryable, Transaction } from "@hotboard/prisma";
import { COMMENT_COLUMNS, type CommentRow } from "./comments.ts";

export type CommentRef = Pick<CommentRow, "id" | "articleId">;

/** Their threads must be locked: that is what makes the numbers follow commit order. */
export async function logChanges(tx: Transaction, comments: CommentRef[]): Promise<void> {
  await tx.query(
    `WITH changed AS (
       SELECT article_id, id, row_number() OVER (PARTITION BY article_id ORDER BY n) AS step
       FROM unnest($1::bigint[], $2::bigint[]) WITH ORDINALITY c (article_id, id, n)
     ), thread AS (
       UPDATE comment.thread t SET change_count = change_count + steps
       FROM (SELECT article_id, count(*) AS steps FROM changed GROUP BY article_id) added
       WHERE t.article_id = added.article_id AND t.article_id = ANY($1)
       RETURNING t.article_id, change_count - steps AS start
     )
     INSERT INTO comment.thread_change (article_id, n, comment_id)
     SELECT article_id, start + step, id FROM changed JOIN thread USING (article_id)`,
    [comments.map(({ articleId }) => articleId), comments.map(({ id }) => id)],
  );
}

export interface ChangeStretch {
  /** The number of the article's newest change. */
  changeCount: number;
  changes: { n: number; commentId: CommentId; comment: CommentRow | null }[];
}

/** Null unless the article is live. */
export async function selectChanges(
  db: Queryable,
  articleId: ArticleId,
  after: number,
  limit: number,
): Promise<ChangeStretch | null> {
  const rows = await db.query<CommentRow & { changeCount: number; n: number | null; commentId: CommentId }>(
    `SELECT coalesce(t.change_count, 0) AS "changeCount", change.n, change.comment_id AS "commentId", ${COMMENT_COLUMNS}
     FROM article.live_article a
     LEFT JOIN comment.thread t ON t.article_id = a.id
     LEFT JOIN comment.thread_change change ON change.article_id = a.id AND change.n > $2 AND change.n <= $3
     LEFT JOIN LATERAL (SELECT * FROM comment.comment WHERE id = change.comment_id AND NOT hidden LIMIT 1) c ON true
     WHERE a.id = $1 ORDER BY change.n`,
    [articleId, after, after + limit],
  );
  if (rows.length === 0) return null;
  return {
    changeCount: rows[0]!.changeCount,
    changes: rows.flatMap(({ n, commentId, ...comment }) =>
      n === null ? [] : { n, commentId, comment: comment.id ? comment : null },
    ),
  };
}
