/** Page ranges only say where to cut. Whatever a sitemap names comes from `live_board` and `live_article`. */
import type { ArticleId, BoardId } from "@hotboard/core";
import type { Reader } from "@hotboard/prisma";
import { BEFORE_ALL_IDS } from "@hotboard/subgraph-kit";
import { cutsAmong, MOST_STARTS, MOST_URLS } from "../sitemaps/cuts.ts";

/** A board's articles from an id up to the next cut. */
export interface Sitemap {
  boardId: BoardId;
  fromId: string;
}

const startsOn = (board: string): string =>
  `SELECT first_id FROM article.page_range WHERE board_id = ${board} AND level = 0 AND first_id > 0`;

// Given a plain `board_id = board`, the planner may walk the primary key instead, past every other board's rows. Given a
// comparison of rows, the scan does not stop at `to`, but at the board's end.
const articlesIn = (board: string, from: string, to: string): string =>
  `SELECT id FROM article.live_article
   WHERE board_id = ANY(ARRAY[${board}::bigint]) AND id >= ${from} AND id < ${to} ORDER BY board_id, id`;

export async function selectBoardSlugs(db: Reader): Promise<string[]> {
  const rows = await db.query<{ slug: string }>("SELECT slug FROM article.live_board ORDER BY id");
  return rows.map(({ slug }) => slug);
}

/** Those that hold an article, since the protocol allows no empty one. */
export async function selectSitemaps(db: Reader): Promise<Sitemap[]> {
  const boards = await db.query<{ id: BoardId; starts: string[] }>(
    `SELECT id, ARRAY(${startsOn("b.id")} ORDER BY first_id) AS starts FROM article.live_board b ORDER BY id`,
  );
  const spans = boards.flatMap(({ id, starts }) => {
    const cuts = cutsAmong(starts.map(BigInt)).map(String);
    return ["0", ...cuts].map((fromId, i) => [id, fromId, cuts[i] ?? BEFORE_ALL_IDS]);
  });
  return db.query(
    `SELECT board AS "boardId", from_id AS "fromId"
     FROM unnest($1::bigint[], $2::bigint[], $3::bigint[]) WITH ORDINALITY span (board, from_id, to_id, n),
       LATERAL (${articlesIn("span.board", "span.from_id", "span.to_id")} LIMIT 1) oldest
     ORDER BY n`,
    [0, 1, 2].map((column) => spans.map((span) => span[column])),
  );
}

/** Any id will do as a beginning, so an address that the index once gave goes on working. */
export async function selectSitemapArticles(db: Reader, { boardId, fromId }: Sitemap): Promise<ArticleId[]> {
  // The next cut is at most MOST_STARTS starts away, and depends only on as many to either side of it.
  const [board] = await db.query<{ starts: string[] }>(
    `SELECT ARRAY(
       (${startsOn("$1")} AND first_id < $2 ORDER BY first_id DESC LIMIT ${MOST_STARTS})
       UNION ALL (${startsOn("$1")} AND first_id >= $2 ORDER BY first_id LIMIT ${2 * MOST_STARTS})
       ORDER BY 1
     ) AS starts FROM article.live_board WHERE id = $1`,
    [boardId, fromId],
  );
  if (!board) return [];
  const toId = cutsAmong(board.starts.map(BigInt)).find((cut) => cut > BigInt(fromId)) ?? BEFORE_ALL_IDS;
  const rows = await db.query<{ id: ArticleId }>(`${articlesIn("$1", "$2", "$3")} LIMIT ${MOST_URLS}`, [
    boardId,
    fromId,
    String(toId),
  ]);
  return rows.map(({ id }) => id);
}
