import { type ArticleId, hasRole, limits, parseId, requireText } from "@hotboard/core";
import { loadLinked } from "@hotboard/prisma";
import { referenceTo, requireMember } from "@hotboard/subgraph-kit";
import { createArticle } from "./actions/create-article.ts";
import { createBoard } from "./actions/create-board.ts";
import { deleteArticle } from "./actions/delete-article.ts";
import { deleteBoard } from "./actions/delete-board.ts";
import { moveArticle, setArticleLocked, setArticlePinned } from "./actions/moderate-article.ts";
import { setArticleRemoved } from "./actions/remove-article.ts";
import { updateArticle } from "./actions/update-article.ts";
import { updateBoard } from "./actions/update-board.ts";
import type { Context } from "./context.ts";
import type { Resolvers } from "./generated/resolvers.ts";
import { articlePage, articlesById, importedArticle, listArticles, listArticlesBy } from "./queries.ts";
import { type ArticleRow, liveArticles } from "./stores/articles.ts";
import type { BoardRow } from "./stores/boards.ts";

const articleId = (id: string): ArticleId => parseId("id", id);

/** The text is read after the row, so an article that is deleted in between has none. */
const text =
  (cache: "htmlBodies" | "excerpts") =>
  async ({ id }: ArticleRow, _: unknown, { stores, scope }: Context): Promise<string> =>
    (await stores[cache].get(id, scope)) ?? "";

const neighbour =
  (side: "newer" | "older") =>
  async ({ id }: ArticleRow, _: unknown, { stores, scope, article }: Context): Promise<ArticleRow | null> => {
    const neighbourId = (await stores.neighbours.get(id, scope))?.[side];
    return neighbourId ? article.load(neighbourId) : null;
  };

export const resolvers: Resolvers = {
  Query: {
    boards: (_, __, { stores, scope }) => stores.boards.all(scope),
    board: (_, { slug }, { stores, scope }) => stores.boards.withSlug(slug, scope),
    article: async (_, { id }, { stores, article }) => (await loadLinked(stores.db, [articleId(id)], article.load))[0]!,
    articlesById: (_, { ids }, context) => articlesById(context, ids),
    articles: (_, args, context) => listArticles(context, args.board ?? null, args),
    articlePage: (_, args, context) => articlePage(context, args),
    importedArticle: (_, args, context) => importedArticle(context, args),
    renderMarkdown(_, { body, format }, context) {
      requireMember(context);
      return context.stores.markdown.html(requireText("body", body, limits.body), format);
    },
  },
  Mutation: {
    createBoard: (_, args, context) => createBoard(context, args),
    updateBoard: (_, args, context) => updateBoard(context, args),
    deleteBoard: (_, { slug, expectedArticleCount }, context) => deleteBoard(context, slug, expectedArticleCount),
    createArticle: (_, { input }, context) => createArticle(context, input),
    updateArticle: (_, { id, input }, context) => updateArticle(context, articleId(id), input),
    deleteArticle: (_, { id }, context) => deleteArticle(context, articleId(id)),
    setArticleRemoved: (_, { id, removed, reason }, context) =>
      setArticleRemoved(context, articleId(id), removed, reason),
    setArticlePinned: (_, { id, pinned }, context) => setArticlePinned(context, articleId(id), pinned),
    setArticleLocked: (_, { id, locked }, context) => setArticleLocked(context, articleId(id), locked),
    moveArticle: (_, { id, board }, context) => moveArticle(context, articleId(id), board),
  },
  Board: {
    __resolveReference: ({ id }, { stores, scope }) => stores.boards.withId(id, scope),
    viewerCanPost: ({ postingRole }, _, { viewer }) => hasRole(viewer, postingRole) && !viewer?.banned,
    articleCount: async ({ id }, _, { stores, scope }) => (await stores.boardTotals.get(id, scope))!.articleCount,
    removedArticleCount: ({ id }, _, { viewer, removedCount }) =>
      hasRole(viewer, "MODERATOR") && !viewer?.banned ? removedCount.load(id) : null,
    pinnedArticles: async ({ id }, _, { stores, scope }) =>
      liveArticles(stores.articles, (await stores.boardTotals.get(id, scope))!.pinnedIds, scope),
  },
  Article: {
    __resolveReference: ({ id }, { article }) => article.load(id as ArticleId),
    board: ({ boardId }, _, { stores, scope }) => stores.boards.withId(boardId, scope) as BoardRow | Promise<BoardRow>,
    author: ({ authorId }) => referenceTo(authorId),
    body: async ({ id }, _, { stores, scope }) => (await stores.bodies.get(id, scope))?.body ?? "",
    format: async ({ id }, _, { stores, scope }) => (await stores.bodies.get(id, scope))?.format ?? "MARKDOWN",
    bodyHtml: text("htmlBodies"),
    excerpt: text("excerpts"),
    newer: neighbour("newer"),
    older: neighbour("older"),
    viewerCanEdit: ({ authorId }, _, { viewer }) => viewer?.id === authorId && !viewer.banned,
  },
  User: {
    articles: ({ id }, args, context) => listArticlesBy(context, id, args),
  },
};
