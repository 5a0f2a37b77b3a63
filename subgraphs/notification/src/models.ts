import type { ArticleId, CommentId, UserId } from "@hotboard/core";
import type { Connection, Reference } from "@hotboard/subgraph-kit";
import type { NotificationRow } from "./stores/notifications.ts";

export type ArticleModel = Reference<ArticleId>;
export type CommentModel = Reference<CommentId>;
export type NotificationModel = NotificationRow;
export type NotificationConnectionModel = Connection<NotificationRow>;
export type ViewerModel = Reference<UserId>;
