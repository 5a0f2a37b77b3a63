import type { ArticleId, CommentId, UserId } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";
import type { NotificationKind } from "../generated/resolvers.ts";

export interface NotificationRow {
  id: string;
  n: number;
  kind: NotificationKind;
  /** Null unless it is live. */
  articleId: ArticleId | null;
  /** Null unless it is live. */
  commentId: CommentId | null;
  removedText: string | null;
  reason: string | null;
  read: boolean;
}

// Subqueries and not joins, so that the planner can only walk the inbox and look each row up.
const LIVE_COMMENT = "(SELECT id FROM comment.live_comment WHERE id = note.comment_id)";

/** News of a comment goes, and comes back, with the comment. A removal notice stays. */
export const IS_SHOWN = `(note.kind = 'REMOVAL' OR ${LIVE_COMMENT} IS NOT NULL)`;

export function selectNotifications(
  db: Queryable,
  userId: UserId,
  beforeN: string,
  limit: number,
): Promise<NotificationRow[]> {
  return db.query(
    `SELECT id, n, kind, n <= (SELECT read_n FROM notification.inbox WHERE user_id = $1) AS read,
       (SELECT id FROM article.live_article WHERE id = note.article_id) AS "articleId", ${LIVE_COMMENT} AS "commentId",
       CASE WHEN kind = 'REMOVAL' THEN (SELECT reason FROM core.audit_entry WHERE id = note.cause_id) END AS reason,
       CASE WHEN kind = 'REMOVAL' THEN (
         SELECT CASE WHEN note.comment_id IS NULL THEN a.title || E'\\n\\n' || a.body
           ELSE (SELECT body FROM comment.any_comment WHERE id = note.comment_id) END
         FROM article.any_article a WHERE a.id = note.article_id
       ) END AS "removedText"
     FROM notification.notification note
     WHERE (recipient_id, n) < ($1, $2::bigint) AND recipient_id >= $1 AND ${IS_SHOWN}
     ORDER BY recipient_id DESC, n DESC LIMIT $3`,
    [userId, beforeN, limit],
  );
}
