import type { ArticleId, CommentId } from "./ids.ts";

interface AboutArticle {
  articleId: ArticleId;
}

interface AboutComment extends AboutArticle {
  commentId: CommentId;
}

interface Removal {
  /** The audit entry that holds the moderator and the reason. It also tells one removal from the next. */
  auditId: string;
}

/**
 * What the outbox carries. An event names what changed and not how: it may arrive twice or out of order,
 * so a consumer reads the current state.
 */
export type DomainEvent =
  | ({ type: "article.created" } & AboutArticle)
  | ({ type: "article.imported" } & AboutArticle)
  | ({ type: "article.edited" } & AboutArticle)
  | ({ type: "article.moved" } & AboutArticle)
  | ({ type: "article.deleted" } & AboutArticle)
  | ({ type: "article.removed" } & AboutArticle & Removal)
  | ({ type: "article.restored" } & AboutArticle)
  | ({ type: "article.liked" } & AboutArticle)
  | ({ type: "article.viewed" } & AboutArticle)
  | ({ type: "comment.created" } & AboutComment)
  | ({ type: "comment.imported" } & AboutComment)
  | ({ type: "comment.edited" } & AboutComment)
  | ({ type: "comment.deleted" } & AboutComment)
  | ({ type: "comment.removed" } & AboutComment & Removal)
  | ({ type: "comment.restored" } & AboutComment)
  // Its article was moved, removed, restored or deleted. Search appends these, to reindex a long thread in batches.
  | ({ type: "comment.affected" } & AboutComment);

export type EventType = DomainEvent["type"];

export type EventOf<Type extends EventType> = Extract<DomainEvent, { type: Type }>;
