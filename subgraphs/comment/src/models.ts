import type { ArticleId, CommentId, UserId } from "@hotboard/core";
import type { Connection, Reference } from "@hotboard/subgraph-kit";
import type { CommentRow } from "./stores/comments.ts";

export type ArticleModel = Reference<ArticleId>;
export type CommentModel = CommentRow;
export type CommentConnectionModel = Connection<CommentRow>;
export type UserModel = Reference<UserId>;

export interface CommentChangeModel {
  cursor: string;
  commentId: CommentId;
  comment: CommentRow | null;
}
