import { forbidden, parseId, timeOfId, type UserId } from "@hotboard/core";
import { readPageArgs, referenceTo, requireViewer, toConnection } from "@hotboard/subgraph-kit";
import { markNotificationsRead } from "./actions/mark-read.ts";
import type { Context } from "./context.ts";
import type { Resolvers } from "./generated/resolvers.ts";
import { selectNotifications } from "./stores/notifications.ts";

/** The id comes from a federation reference, which proves nothing about who is asking. */
function requireSelf(context: Context, id: UserId): UserId {
  if (requireViewer(context).id !== id) throw forbidden("Only its owner may read an inbox.");
  return id;
}

export const resolvers: Resolvers = {
  Mutation: {
    markNotificationsRead: (_, { upTo }, context) => markNotificationsRead(context, parseId("upTo", upTo)),
  },
  Viewer: {
    async notifications({ id }, page, context) {
      const { before, limit } = readPageArgs("notification", page);
      const rows = await selectNotifications(context.stores.db, requireSelf(context, id), before, limit);
      return toConnection("notification", page, rows, ({ n }) => String(n));
    },
    unreadNotificationCount: async ({ id }, _, context) =>
      (await context.stores.unread.get(requireSelf(context, id), context.scope))?.count ?? 0,
  },
  Notification: {
    article: ({ articleId }) => referenceTo(articleId),
    comment: ({ commentId }) => referenceTo(commentId),
    createdAt: ({ id }) => new Date(timeOfId(id)),
  },
};
