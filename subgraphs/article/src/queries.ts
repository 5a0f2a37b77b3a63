import { type ArticleId, badInput, type BoardId, parseId, tags, type UserId } from "@hotboard/core";
import { loadLinked } from "@hotboard/prisma";
import { type PageArgs, readPageArgs, requirePageSize, toConnection } from "@hotboard/subgraph-kit";
import type { Context } from "./context.ts";
import type { QueryArticlePageArgs, QueryImportedArticleArgs } from "./generated/resolvers.ts";
import type { ArticleConnectionModel } from "./models.ts";
import { type ArticleRow, liveArticles } from "./stores/articles.ts";
import { findImportedArticle, sourcesTag } from "./stores/sources.ts";

export interface ArticlePage {
  nodes: ArticleRow[];
  totalCount: number;
  pageCount: number;
}

/** Null for a board that does not exist. */
export async function listArticles(
  context: Context,
  slug: string | null,
  page: PageArgs,
): Promise<ArticleConnectionModel | null> {
  const { stores, scope } = context;
  const { before, limit } = readPageArgs("article", page);
  if (slug === null) return connect(context, page, await stores.siteLists.get(`0 ${before} ${limit}`, scope));
  const board = await stores.boards.withSlug(slug, scope);
  return board && connect(context, page, await stores.boardLists.get(`${board.id} ${before} ${limit}`, scope));
}

export async function listArticlesBy(
  context: Context,
  authorId: UserId,
  page: PageArgs,
): Promise<ArticleConnectionModel> {
  const { before, limit } = readPageArgs("article", page);
  return connect(context, page, await context.stores.authorLists.get(`${authorId} ${before} ${limit}`, context.scope));
}

async function connect(
  { stores, scope }: Context,
  page: PageArgs,
  ids: ArticleId[] | null,
): Promise<ArticleConnectionModel> {
  const connection = toConnection("article", page, await liveArticles(stores.articles, ids!, scope), ({ id }) => id);
  // A row that has just gone must not make this look like the last page.
  connection.pageInfo.hasNextPage = ids!.length > page.first;
  return connection;
}

export async function articlePage(
  { stores, scope }: Context,
  { board: slug, page, size }: Required<QueryArticlePageArgs>,
): Promise<ArticlePage | null> {
  requirePageSize("size", size);
  if (page < 1) throw badInput("page", `"page" counts from 1; received ${page}.`);
  const board = await stores.boards.withSlug(slug, scope);
  if (!board) return null;
  const { ids, totalCount } = (await stores.pages.get(`${board.id} ${(page - 1) * size} ${size}`, scope))!;
  return {
    nodes: await liveArticles(stores.articles, ids, scope),
    totalCount,
    pageCount: Math.ceil(totalCount / size),
  };
}

export async function articlesById({ stores, article }: Context, ids: readonly string[]): Promise<ArticleRow[]> {
  if (ids.length > 0) requirePageSize("ids", ids.length);
  const articleIds = ids.map((id): ArticleId => parseId("ids", id));
  return (await loadLinked(stores.db, articleIds, article.load)).filter((row) => row !== null);
}

export async function importedArticle(context: Context, args: QueryImportedArticleArgs): Promise<ArticleRow | null> {
  const { stores, scope } = context;
  let boardId: BoardId | null = null;
  if (args.board != null) {
    const board = await stores.boards.withSlug(args.board, scope);
    if (!board) return null;
    boardId = board.id;
  }
  scope.dependOn([sourcesTag, tags.articles]);
  const id = await findImportedArticle(stores.db, { boardId, sourceId: args.sourceId ?? null, url: args.url ?? null });
  return id && context.article.load(id);
}
