/**
 * Numbered pages at any depth. Each board's ids are cut into wide ranges (level 1) and those into narrow ones
 * (level 0), each with its count of live articles. Finding an offset sums a few hundred counts and skips at most
 * one narrow range of the index, however large the board is. Both levels start with a range at id 0.
 */
import type { ArticleId, BoardId } from "@hotboard/core";
import type { Queryable, Reader, Transaction } from "@hotboard/prisma";
import { BEFORE_ALL_IDS } from "@hotboard/subgraph-kit";

const NARROW = 512;
const WIDE = 128 * NARROW;
/** The write that takes a range past this cuts it again. */
export const MOST_IN_NARROW_RANGE = 4 * NARROW;

export interface NumberedPage {
  totalCount: number;
  ids: ArticleId[];
}

/** Takes three parallel arrays: boards, offsets and page sizes. */
export function selectNumberedPages(db: Reader, columns: string[][]): Promise<NumberedPage[]> {
  // In each step, `next_id` ends the range that holds the offset, and `newer` counts the articles after that range.
  const rangeHolding = (offset: string, level: number, end: string): string => `
    SELECT next_id, through - count AS newer FROM (
      SELECT count, sum(count) OVER newest_first AS through, lag(first_id, 1, ${end}) OVER newest_first AS next_id
      FROM article.page_range WHERE board_id = page.board AND level = ${level} AND first_id < ${end}
      WINDOW newest_first AS (ORDER BY first_id DESC ROWS UNBOUNDED PRECEDING)
    ) ranges WHERE through > ${offset} LIMIT 1`;
  return db.query(
    `SELECT
       (SELECT coalesce(sum(count), 0)::int FROM article.page_range WHERE board_id = page.board AND level = 1)
         AS "totalCount",
       ARRAY(
         SELECT id FROM article.live_article
         WHERE (board_id, id) < (page.board, narrow.next_id) AND board_id >= page.board
         ORDER BY board_id DESC, id DESC OFFSET page.skip - wide.newer - narrow.newer LIMIT page.size
       ) AS ids
     FROM unnest($1::bigint[], $2::bigint[], $3::int[]) WITH ORDINALITY page (board, skip, size, n)
     LEFT JOIN LATERAL (${rangeHolding("page.skip", 1, BEFORE_ALL_IDS)}) wide ON true
     LEFT JOIN LATERAL (${rangeHolding("page.skip - wide.newer", 0, "wide.next_id")}) narrow ON true
     ORDER BY n`,
    columns,
  );
}

/** Call after the articles' rows have changed, holding the board's lock. */
export async function countInRanges(tx: Transaction, boardId: BoardId, ids: ArticleId[], delta: 1 | -1): Promise<void> {
  const overfull = await tx.query<{ firstId: string }>(
    `WITH changed AS (
       UPDATE article.page_range r SET count = r.count + hit.articles * $3
       FROM (
         SELECT l.level, count(*) AS articles,
           (SELECT max(first_id) FROM article.page_range WHERE board_id = $1 AND level = l.level AND first_id <= id)
             AS first_id
         FROM unnest($2::bigint[]) id, (VALUES (0), (1)) l (level) GROUP BY 1, 3
       ) hit
       WHERE r.board_id = $1 AND r.level = hit.level AND r.first_id = hit.first_id
       RETURNING r.level, r.first_id, r.count
     )
     SELECT first_id AS "firstId" FROM changed WHERE level = 0 AND count > ${MOST_IN_NARROW_RANGE}`,
    [boardId, ids, delta],
  );
  for (const { firstId } of overfull) await recutRanges(tx, boardId, firstId, firstId);
}

/** Counts again, from the index, every wide range that holds an id from `fromId` to `toId`. Needs the board's lock. */
export async function recutRanges(
  tx: Transaction,
  boardId: BoardId,
  fromId = "0",
  toId = BEFORE_ALL_IDS,
): Promise<void> {
  const [span] = await tx.query<{ low: string; high: string }>(
    `SELECT coalesce(max(first_id) FILTER (WHERE first_id <= $2), 0) AS low,
            coalesce(min(first_id) FILTER (WHERE first_id > $3), ${BEFORE_ALL_IDS}) AS high
     FROM article.page_range WHERE board_id = $1 AND level = 1`,
    [boardId, fromId, toId],
  );
  const bounds = [boardId, span!.low, span!.high];
  await tx.query("DELETE FROM article.page_range WHERE board_id = $1 AND first_id >= $2 AND first_id < $3", bounds);
  await tx.query(
    `WITH RECURSIVE narrow (n, first_id, count, last_id) AS (
       SELECT -1, NULL::bigint, ${NARROW}::bigint, $2::bigint - 1
       UNION ALL
       SELECT n + 1, CASE WHEN n < 0 THEN $2::bigint ELSE next.first_id END, next.count, next.last_id
       FROM narrow, LATERAL (
         SELECT min(id) AS first_id, count(*), max(id) AS last_id FROM (
           SELECT id FROM article.live_article
           WHERE (board_id, id) > ($1, narrow.last_id) AND board_id <= $1 ORDER BY board_id, id LIMIT ${NARROW}
         ) piece WHERE id < $3
       ) next
       WHERE narrow.count = ${NARROW} AND (next.count > 0 OR n < 0)
     )
     INSERT INTO article.page_range (board_id, level, first_id, count)
     SELECT $1, 0, first_id, count FROM narrow WHERE n >= 0
     UNION ALL
     SELECT $1, 1, min(first_id), sum(count) FROM narrow WHERE n >= 0 GROUP BY n / ${WIDE / NARROW}`,
    bounds,
  );
}

/** The slugs of boards with a range whose count is not its number of live articles. */
export async function selectMiscountedBoards(db: Queryable): Promise<string[]> {
  const rows = await db.query<{ slug: string }>(
    `SELECT slug FROM article.board b
     WHERE (SELECT count(*) FROM article.page_range WHERE board_id = b.id AND first_id = 0) <> 2 OR EXISTS (
       SELECT FROM (
         SELECT first_id, count, lead(first_id, 1, ${BEFORE_ALL_IDS}) OVER (PARTITION BY level ORDER BY first_id) AS next_id
         FROM article.page_range WHERE board_id = b.id
       ) r
       WHERE count <> (SELECT count(*) FROM article.live_article WHERE board_id = b.id AND id >= first_id AND id < next_id)
     )`,
  );
  return rows.map(({ slug }) => slug);
}
