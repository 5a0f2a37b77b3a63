import type { ArticleId } from "@hotboard/core";
import type { Reference } from "@hotboard/subgraph-kit";

export type ArticleModel = Reference<ArticleId>;

export interface HotArticleModel {
  rank: number;
  points: number;
  article: ArticleModel;
}
