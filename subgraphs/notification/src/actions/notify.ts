import type { ArticleId, CommentId, DomainEvent, UserId } from "@hotboard/core";
import { lockMembers, postponeEvents, type Transaction } from "@hotboard/prisma";
import type { Consumer } from "@hotboard/subgraph-kit";
import type { NotificationKind } from "../generated/resolvers.ts";
import { lockInboxes, type WakeOnCommit } from "../stores/inboxes.ts";

const CONSUMER = "notification";

interface Notice {
  recipientId: UserId;
  kind: NotificationKind;
  causeId: string;
  articleId: ArticleId;
  commentId: CommentId | null;
}

/** Imports announce themselves with other events, so they notify nobody. */
export function notifier(wake: WakeOnCommit): Consumer<Transaction> {
  return {
    name: CONSUMER,
    types: ["comment.created", "comment.removed", "article.removed"],
    async handle(events, tx) {
      const notices = await selectNotices(tx, events);
      if (notices.length === 0) return;
      const { held, busy } = await lockMembers(tx, [...new Set(notices.map(({ recipientId }) => recipientId))]);
      const waiting = new Set(notices.filter(({ recipientId }) => busy.has(recipientId)).map(({ causeId }) => causeId));
      await postponeEvents(
        tx,
        CONSUMER,
        events.filter((event) => waiting.has(causeOf(event))),
      );
      await lockInboxes(tx, [...held]);
      await insertNotices(
        tx,
        notices.filter(({ recipientId }) => held.has(recipientId)),
      );
      wake(tx, [...held]);
    },
  };
}

const causeOf = (event: DomainEvent): string =>
  ("auditId" in event && event.auditId) || ("commentId" in event && event.commentId) || "";

function selectNotices(tx: Transaction, events: object[]): Promise<Notice[]> {
  const commentAuthor = (id: string): string => `(SELECT author_id FROM comment.any_comment WHERE id = ${id})`;
  return tx.query(
    `SELECT DISTINCT "recipientId", kind, coalesce("auditId", "commentId") AS "causeId", "articleId", "commentId"
     FROM json_to_recordset($1) AS event ("articleId" bigint, "commentId" bigint, "auditId" bigint),
       LATERAL (SELECT author_id FROM article.any_article WHERE id = "articleId" LIMIT 1) a,
       LATERAL (
         SELECT CASE WHEN parent_id IS NULL THEN 'COMMENT' ELSE 'REPLY' END, c.author_id,
           CASE WHEN parent_id IS NULL THEN a.author_id ELSE ${commentAuthor("c.parent_id")} END
         FROM comment.any_comment c WHERE id = "commentId" AND "auditId" IS NULL
         UNION ALL
         SELECT 'REMOVAL', actor_id, CASE WHEN "commentId" IS NULL THEN a.author_id ELSE ${commentAuthor('"commentId"')} END
         FROM core.audit_entry WHERE id = "auditId"
       ) notice (kind, actor_id, "recipientId")
     WHERE "recipientId" <> coalesce(actor_id, 0)`,
    [JSON.stringify(events)],
  );
}

/** The inboxes must be locked: then a copy of an event sees what the first one wrote, and takes no number. */
async function insertNotices(tx: Transaction, notices: Notice[]): Promise<void> {
  await tx.query(
    `WITH fresh AS (
       SELECT *, row_number() OVER recipient AS step
       FROM json_to_recordset($1)
         AS notice ("recipientId" bigint, kind text, "causeId" bigint, "articleId" bigint, "commentId" bigint)
       WHERE (SELECT true FROM notification.notification WHERE cause_id = "causeId") IS NULL
       WINDOW recipient AS (PARTITION BY "recipientId" ORDER BY "causeId")
     ), inbox AS (
       INSERT INTO notification.inbox AS inbox (user_id, newest_n) SELECT "recipientId", count(*) FROM fresh GROUP BY 1
       ON CONFLICT (user_id) DO UPDATE SET newest_n = inbox.newest_n + excluded.newest_n
       RETURNING user_id, newest_n
     )
     INSERT INTO notification.notification (id, recipient_id, n, kind, cause_id, article_id, comment_id)
     SELECT core.next_id(), user_id, newest_n - count(*) OVER (PARTITION BY user_id) + step AS n,
       kind, "causeId", "articleId", "commentId"
     FROM fresh JOIN inbox ON user_id = "recipientId" ORDER BY n`,
    [JSON.stringify(notices)],
  );
}
