import { type ArticleId, isId, type UserId } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";
import { decodeCursor, type PageArgs, requirePageSize, toConnection } from "@hotboard/subgraph-kit";
import type { ArticleConnectionModel } from "../models.ts";

/** A position is the like's time in microseconds, a dot, and the article's id. */
const BEFORE_ALL_LIKES = `${Number.MAX_SAFE_INTEGER}.1`;

const isPosition = (position: string): boolean => isId(/^\d{1,16}\.(\d+)$/.exec(position)?.[1] ?? "");

export async function listLikedArticles(
  db: Queryable,
  userId: UserId,
  page: PageArgs,
): Promise<ArticleConnectionModel> {
  const limit = requirePageSize("first", page.first) + 1;
  const before = page.after == null ? BEFORE_ALL_LIKES : decodeCursor("after", "liked", page.after, isPosition);
  const rows = await db.query<{ id: ArticleId; position: string }>(
    `SELECT article_id AS id, (extract(epoch FROM created_at) * 1000000)::bigint || '.' || article_id AS position
     FROM likes.article_like l
     WHERE user_id = $1 AND (created_at, article_id) < (to_timestamp(0) + $2 * interval '1 microsecond', $3)
       AND (SELECT true FROM article.live_article WHERE id = l.article_id)
     ORDER BY created_at DESC, article_id DESC LIMIT $4`,
    [userId, ...before.split("."), limit],
  );
  return toConnection("liked", page, rows, ({ position }) => position);
}
