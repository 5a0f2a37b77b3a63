import type { ArticleId } from "@hotboard/core";
import type { Stores } from "./context.ts";

const NEWEST_PER_BOARD = 1000;
const MOST_ROWS = 20_000;

/** Keeps the rows of each board's newest articles in Redis. The rest, unless popular, are read from PostgreSQL. */
export async function warmNewestArticles({ db, articles }: Stores): Promise<void> {
  const rows = await db.query<{ id: ArticleId }>(
    `SELECT a.id FROM article.board b, LATERAL (
       SELECT id FROM article.live_article WHERE board_id >= b.id AND board_id <= b.id
       ORDER BY board_id DESC, id DESC LIMIT ${NEWEST_PER_BOARD}
     ) a ORDER BY a.id DESC LIMIT ${MOST_ROWS}`,
  );
  await articles.warm(rows.map(({ id }) => id));
}
