import type { Cache, Caches } from "@hotboard/cache";
import { type ArticleId, type CommentId, type Tag, tagKind, tags, type UserId } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";
import { byId } from "@hotboard/subgraph-kit";
import { IS_SHOWN } from "./notifications.ts";

/** Past this many unread notifications, the older ones are counted without looking at their comments. */
const UNREAD_CHECKED = 1000;
/** With more unread than this, the count is read again after any change. */
const UNREAD_NAMED = 50;

export interface Unread {
  id: UserId;
  count: number;
  /** What the unread notifications are about, since each goes and comes back with its comment. Null if there are many. */
  subjects: [ArticleId, CommentId | null][] | null;
}

const inbox = tagKind<UserId>("inbox");

function tagsOf(id: UserId, unread: Unread | null): Tag[] {
  if (unread?.subjects === null) return [tags.anything];
  const subjects = unread?.subjects.flatMap(([article, comment]) =>
    comment ? [tags.article(article), tags.comment(comment)] : [],
  );
  return [inbox(id), ...(subjects ?? [])];
}

/** Numbers have no gaps, so the work is bounded however many are unread. A user who has no inbox is absent. */
export function unreadCache(db: Queryable, caches: Caches): Cache<UserId, Unread> {
  return caches({
    name: "unread-notifications",
    maxMegabytes: 2,
    tags: tagsOf,
    load: async (ids) =>
      byId(
        await db.query<Unread>(
          `SELECT user_id AS id,
             newest_n - read_n - (
               SELECT count(*)::int FROM notification.notification note
               WHERE recipient_id = user_id AND n > greatest(read_n, newest_n - ${UNREAD_CHECKED}) AND NOT ${IS_SHOWN}
             ) AS count,
             CASE WHEN newest_n - read_n <= ${UNREAD_NAMED} THEN to_json(ARRAY(
               SELECT json_build_array(article_id::text, comment_id::text) FROM notification.notification
               WHERE recipient_id = user_id AND n > read_n
             )) END AS subjects
           FROM notification.inbox WHERE user_id = ANY($1)`,
          [ids],
        ),
      ),
  });
}
