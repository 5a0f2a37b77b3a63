import {
  type ArticleId,
  badInput,
  type CommentId,
  forbidden,
  limitExceeded,
  limits,
  notFound,
  parseId,
  requireText,
  type Viewer,
} from "@hotboard/core";
import { appendEvent, type GroupWrite, type Transaction, writeOnce } from "@hotboard/prisma";
import { requireMember } from "@hotboard/subgraph-kit";
import type { Context } from "../context.ts";
import type { BodyFormat, CreateCommentInput } from "../generated/resolvers.ts";
import { commentPath, PATH_STEP_BYTES } from "../path.ts";
import { COMMENT_COLUMNS, type CommentRow, isLive, selectComments } from "../stores/comments.ts";
import { type LockedArticle, type LockedThreads, lockLiveThreads } from "../stores/locks.ts";

interface Draft {
  author: Viewer;
  content: { articleId: ArticleId; parentId: CommentId | null; body: string; format: BodyFormat };
  idempotencyKey: string | null;
}

/** A draft's id, and what is known of the live comment that it answers. */
interface Place {
  id: CommentId;
  parentArticleId: ArticleId | null;
  parentPath: Buffer | null;
}

export function createComment(context: Context, input: CreateCommentInput): Promise<CommentRow> {
  const author = requireMember(context);
  const content = {
    articleId: parseId<ArticleId>("articleId", input.articleId),
    parentId: input.parentId == null ? null : parseId<CommentId>("parentId", input.parentId),
    body: requireText("body", input.body, limits.comment),
    format: input.format ?? "MARKDOWN",
  };
  const key = input.idempotencyKey;
  const idempotencyKey = key == null ? null : requireText("idempotencyKey", key, limits.idempotencyKey);
  return context.stores.insertComment({ author, content, idempotencyKey });
}

export const insertComments: GroupWrite<Draft, LockedThreads, CommentRow> = {
  writerOf: ({ author }) => author,
  lock: (tx, drafts, skipAll) => lockLiveThreads(tx, new Set(drafts.map(({ content }) => content.articleId)), skipAll),
  isBusy: ({ content }, { busy }) => busy.has(content.articleId),
  async write(tx, drafts, { held }) {
    const places = await selectPlaces(tx, drafts);
    const attempts = drafts.map((draft, i) => {
      const article = held.get(draft.content.articleId);
      const refusal = refusalOf(draft, article, places[i]!);
      const authorId = draft.author.id;
      return { ...draft, ...places[i]!, authorId, refusal, isCommenter: article?.authorId !== authorId };
    });
    return writeOnce<CommentRow, (typeof attempts)[number]>(tx, attempts, {
      noun: "comment",
      insert: (accepted) => writeComments(tx, accepted),
      select: (ids) => selectComments(tx, ids),
    });
  },
};

/** Ids are taken under the thread's lock, so a new comment never lands before a sibling that a reader has seen. */
function selectPlaces(tx: Transaction, drafts: Draft[]): Promise<Place[]> {
  return tx.query(
    `SELECT core.next_id() AS id, parent.article_id AS "parentArticleId", parent.path AS "parentPath"
     FROM unnest((SELECT $1::bigint[])) WITH ORDINALITY draft (parent_id, n)
     LEFT JOIN LATERAL (SELECT * FROM comment.comment c WHERE id = draft.parent_id AND ${isLive("c")} LIMIT 1) parent
       ON true
     ORDER BY n`,
    [drafts.map(({ content }) => content.parentId)],
  );
}

function refusalOf({ content }: Draft, article: LockedArticle | undefined, place: Place): Error | null {
  if (!article) return notFound("articleId", "article");
  if (article.locked)
    return forbidden("This article is locked and takes no new comments.", { reason: "ARTICLE_LOCKED" });
  if (content.parentId === null) return null;
  if (!place.parentPath) return notFound("parentId", "comment to reply to");
  if (place.parentArticleId !== article.id) return badInput("parentId", '"parentId" is a comment on another article.');
  if (place.parentPath.length / PATH_STEP_BYTES <= limits.commentDepth) return null;
  return limitExceeded("parentId", `Replies nest at most ${limits.commentDepth} deep; reply to a comment further up.`, {
    reason: "REPLY_TOO_DEEP",
    max: limits.commentDepth,
  });
}

async function writeComments(
  tx: Transaction,
  drafts: (Draft & Place & { isCommenter: boolean })[],
): Promise<CommentRow[]> {
  const records = drafts.map(({ id, author, content, parentPath, isCommenter }) => {
    return { id, authorId: author.id, ...content, path: commentPath(parentPath, id).toString("hex"), isCommenter };
  });
  const rows = await tx.query<CommentRow>(
    `WITH draft AS (
       SELECT *, to_timestamp((id >> 20) / 1000.0) AS at, row_number() OVER (PARTITION BY "articleId" ORDER BY id) AS step
       FROM json_to_recordset($1) AS draft
         (id bigint, "articleId" bigint, "parentId" bigint, path text, "authorId" bigint, body text, format text,
          "isCommenter" boolean)
     ), commenter AS (
       INSERT INTO comment.commenter AS known (article_id, author_id, first_at)
       SELECT "articleId", "authorId", min(at) FROM draft WHERE "isCommenter" GROUP BY 1, 2
       -- A later comment has an earlier time once the clock has stepped back. Only an inserted row has no xmax.
       ON CONFLICT (article_id, author_id) DO UPDATE SET first_at = excluded.first_at
         WHERE excluded.first_at < known.first_at
       RETURNING article_id, xmax = 0 AS is_new
     ), thread AS (
       INSERT INTO comment.thread AS t (article_id, comment_count, change_count, commenter_count)
       SELECT "articleId", count(*), count(*), (SELECT count(*) FROM commenter WHERE is_new AND article_id = "articleId")
       FROM draft GROUP BY 1
       ON CONFLICT (article_id) DO UPDATE SET comment_count = t.comment_count + excluded.comment_count,
         change_count = t.change_count + excluded.change_count,
         commenter_count = t.commenter_count + excluded.commenter_count
       RETURNING article_id, change_count
     ), change AS (
       INSERT INTO comment.thread_change (article_id, n, comment_id)
       SELECT article_id, change_count - count(*) OVER (PARTITION BY article_id) + step, id
       FROM draft JOIN thread ON article_id = "articleId"
     )
     INSERT INTO comment.comment AS c (id, article_id, parent_id, path, author_id, body, format, created_at)
     SELECT id, "articleId", "parentId", decode(path, 'hex'), "authorId", body, format, at FROM draft
     RETURNING ${COMMENT_COLUMNS}`,
    [JSON.stringify(records)],
  );
  for (const { id, articleId } of rows) appendEvent(tx, { type: "comment.created", articleId, commentId: id });
  return rows;
}
