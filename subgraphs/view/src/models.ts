import type { ArticleId } from "@hotboard/core";
import type { Reference } from "@hotboard/subgraph-kit";

export type ArticleModel = Reference<ArticleId>;

export interface ViewReceiptModel {
  counted: boolean;
  article: ArticleModel;
}
