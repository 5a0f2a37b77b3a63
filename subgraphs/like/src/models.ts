import type { ArticleId, CommentId, UserId } from "@hotboard/core";
import type { Connection, Reference } from "@hotboard/subgraph-kit";

export type ArticleModel = Reference<ArticleId>;
export type ArticleConnectionModel = Connection<ArticleModel>;
export type CommentModel = Reference<CommentId>;
export type ViewerModel = Reference<UserId>;
