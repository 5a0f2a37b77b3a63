import type { UserId } from "@hotboard/core";
import type { Connection, Reference } from "@hotboard/subgraph-kit";
import type { ArticleRow } from "./stores/articles.ts";
import type { BoardRow } from "./stores/boards.ts";

export type ArticleModel = ArticleRow;
export type ArticleConnectionModel = Connection<ArticleRow>;
export type BoardModel = BoardRow;
export type UserModel = Reference<UserId>;
