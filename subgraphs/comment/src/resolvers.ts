import { type CommentId, parseId } from "@hotboard/core";
import { loadLinked } from "@hotboard/prisma";
import { referenceTo } from "@hotboard/subgraph-kit";
import { createComment } from "./actions/create-comment.ts";
import { deleteComment } from "./actions/delete-comment.ts";
import { setCommentRemoved } from "./actions/remove-comment.ts";
import { updateComment } from "./actions/update-comment.ts";
import type { Resolvers } from "./generated/resolvers.ts";
import { PATH_STEP_BYTES } from "./path.ts";
import { changeCursor, listChanges, listCommentsBy, listReplies, newestChangeCursor } from "./queries.ts";
import { parentsOnPage } from "./stores/pages.ts";
import { listTree, readTotals } from "./tree.ts";

const commentId = (id: string): CommentId => parseId("id", id);

export const resolvers: Resolvers = {
  Query: {
    comment: async (_, { id }, { stores, comment }) => (await loadLinked(stores.db, [commentId(id)], comment.load))[0]!,
    commentChanges: (_, args, context) => listChanges(context, parseId("articleId", args.articleId), args),
    commentCursor: (_, { articleId }, context) => newestChangeCursor(context, parseId("articleId", articleId)),
  },
  Mutation: {
    createComment: (_, { input }, context) => createComment(context, input),
    updateComment: (_, { id, ...edit }, context) => updateComment(context, commentId(id), edit),
    deleteComment: (_, { id }, context) => deleteComment(context, commentId(id)),
    setCommentRemoved: (_, { id, removed, reason }, context) =>
      setCommentRemoved(context, commentId(id), removed, reason),
  },
  Comment: {
    __resolveReference: ({ id }, { comment }) => comment.load(id as CommentId),
    article: ({ articleId }) => referenceTo(articleId),
    parent: (row, _, { comment }) => row.parentId && (parentsOnPage.get(row) ?? comment.load(row.parentId)),
    depth: ({ sortKey }) => sortKey.length / (2 * PATH_STEP_BYTES) - 1,
    deleted: ({ body }) => body === null,
    author: ({ authorId }) => referenceTo(authorId),
    bodyHtml: ({ id, body, format }, _, { stores }) =>
      body === null ? null : stores.markdown.html(body, format!, `c${id}`),
    replies: (comment, args, context) => listReplies(context, comment, args),
    viewerCanEdit: ({ authorId }, _, { viewer }) => viewer?.id === authorId && !viewer.banned,
  },
  Article: {
    commentCount: async ({ id }, _, context) => (await readTotals(context, id)).commentCount,
    comments: ({ id }, args, context) => listTree(context, id, args),
    commentCursor: async ({ id }, _, context) => changeCursor(id, (await readTotals(context, id)).changeCount),
  },
  User: {
    comments: ({ id }, args, context) => listCommentsBy(context, id, args),
  },
};
