import type { ArticleId } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";
import type { List } from "../lists.ts";

export interface Entry {
  id: ArticleId;
  score: number;
}

/** The head of a list by the stored scores, merged from one short index range for each board and day. */
export function selectTop(db: Queryable, { boardId, days, measure }: List, limit: number): Promise<Entry[]> {
  return db.query(
    `SELECT top.* FROM article.live_board b, generate_series($3::int, $4::int) d, LATERAL (
       SELECT article_id AS id, ${measure} AS score FROM ranking.score
       WHERE board_id = b.id ${days ? "AND day = d" : ""} ${measure === "rising" ? "AND rising_until IS NOT NULL" : ""}
       ORDER BY ${measure} DESC, article_id DESC LIMIT $2
     ) top
     WHERE $1::bigint IS NULL OR b.id = $1
     ORDER BY score DESC, top.id DESC LIMIT $2`,
    [boardId, limit, ...(days ?? [0, 0])],
  );
}

export interface Shown {
  /** The revision that the points are from. */
  revision: string;
  rows: { id: ArticleId; points: number }[];
}

/** Those of these articles that the list may show now, in its order. Scores lag behind removals and moves. */
export async function selectShown(db: Queryable, { boardId, measure }: List, ids: ArticleId[]): Promise<Shown> {
  const [shown] = await db.query<Shown>(
    `SELECT revision, (
       SELECT coalesce(json_agg(
         json_build_object('id', article_id::text, 'points', ${measure === "rising" ? "rising" : "points"})
         ORDER BY ${measure} DESC, article_id DESC
       ), '[]')
       FROM ranking.score s
       WHERE article_id = ANY($1)
         AND (SELECT $2::bigint IS NULL OR board_id = $2 FROM article.live_article WHERE id = s.article_id)
     ) AS rows FROM ranking.state`,
    [ids, boardId],
  );
  return shown!;
}
