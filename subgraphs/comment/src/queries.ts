import { type ArticleId, badInput, type UserId } from "@hotboard/core";
import {
  decodeCursor,
  encodeCursor,
  type PageArgs,
  readPageArgs,
  requirePageSize,
  toConnection,
} from "@hotboard/subgraph-kit";
import type { Context } from "./context.ts";
import type { CommentChangeModel, CommentConnectionModel } from "./models.ts";
import { type ChangeStretch, selectChanges } from "./stores/changes.ts";
import { type CommentRow, threadTags } from "./stores/comments.ts";

export async function listReplies(
  { replies }: Context,
  { id, articleId }: CommentRow,
  page: PageArgs,
): Promise<CommentConnectionModel> {
  const kind = `replies${id}`;
  const { before, limit } = readPageArgs(kind, page);
  const rows = await replies.load({ articleId, owner: id, past: page.after == null ? "0" : before, limit });
  return toConnection(kind, page, rows, (reply) => reply.id);
}

export async function listCommentsBy(
  { commentsBy }: Context,
  authorId: UserId,
  page: PageArgs,
): Promise<CommentConnectionModel> {
  const { before, limit } = readPageArgs("comment", page);
  return toConnection("comment", page, await commentsBy.load({ owner: authorId, past: before, limit }), ({ id }) => id);
}

export const changeCursor = (articleId: ArticleId, n: number): string => encodeCursor(`changes${articleId}`, String(n));

export async function listChanges(
  context: Context,
  articleId: ArticleId,
  { first, after }: { first: number; after: string },
): Promise<CommentChangeModel[] | null> {
  const seen = Number(decodeCursor("after", `changes${articleId}`, after, (n) => /^(0|[1-9]\d{0,8})$/.test(n)));
  const stretch = await readChanges(context, articleId, seen, requirePageSize("first", first));
  if (!stretch) return null;
  if (seen > stretch.changeCount) {
    throw badInput("after", '"after" is ahead of this article\'s newest change. Load its comments again.');
  }
  return stretch.changes.map(({ n, ...change }) => ({ ...change, cursor: changeCursor(articleId, n) }));
}

export async function newestChangeCursor(context: Context, articleId: ArticleId): Promise<string | null> {
  const stretch = await readChanges(context, articleId, 0, 0);
  return stretch && changeCursor(articleId, stretch.changeCount);
}

function readChanges(
  { stores, scope }: Context,
  articleId: ArticleId,
  after: number,
  limit: number,
): Promise<ChangeStretch | null> {
  scope.dependOn(threadTags(articleId));
  return selectChanges(stores.db, articleId, after, limit);
}
