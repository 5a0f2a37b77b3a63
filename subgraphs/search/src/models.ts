import type { ArticleId, CommentId } from "@hotboard/core";
import type { Connection, Reference } from "@hotboard/subgraph-kit";
import type { Marked } from "./text/highlight.ts";

export type ArticleModel = Reference<ArticleId>;
export type CommentModel = Reference<CommentId>;

export interface SearchHitModel {
  id: string;
  article: ArticleModel;
  comment: CommentModel | null;
  markedTitle: Marked;
  markedBody: Marked;
}

export interface SearchConnectionModel extends Connection<SearchHitModel> {
  approximate: boolean;
}
