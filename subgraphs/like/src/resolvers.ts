import { forbidden, parseId } from "@hotboard/core";
import { type Reference, requireViewer } from "@hotboard/subgraph-kit";
import { setLike } from "./actions/set-like.ts";
import type { Context } from "./context.ts";
import type { Resolvers } from "./generated/resolvers.ts";
import type { Kind } from "./kinds.ts";
import { listLikedArticles } from "./stores/liked-articles.ts";

const likeFields = (kind: Kind) => ({
  likeCount: ({ id }: Reference, _: unknown, { count }: Context) => count[kind].load(id),
  viewerHasLiked: ({ id }: Reference, _: unknown, { hasLiked }: Context) => hasLiked?.(kind, id) ?? false,
});

export const resolvers: Resolvers = {
  Mutation: {
    setArticleLike: (_, { id, liked }, context) => setLike(context, "article", parseId("id", id), liked),
    setCommentLike: (_, { id, liked }, context) => setLike(context, "comment", parseId("id", id), liked),
  },
  Article: likeFields("article"),
  Comment: likeFields("comment"),
  Viewer: {
    likedArticles({ id }, args, context) {
      if (requireViewer(context).id !== id) throw forbidden("Only you can see what you have liked.");
      return listLikedArticles(context.stores.db, id, args);
    },
  },
};
