import assert from "node:assert/strict";
import { fetchData } from "../load/request.ts";
import { Traffic } from "../load/traffic.ts";
import { uncachedMilliseconds } from "../load/uncached.ts";
import type { ReadData } from "../load/verify.ts";
import { type Cell, formatNumber, millisecondsOf, percentile, printTable, verdict } from "../report.ts";
import { PAGE_SIZE } from "../site/layout.ts";
import type { Suite } from "../suite.ts";
import { startHotboard } from "../systems/index.ts";

const DEEP_PAGE = 50_000;

/** A whole page through the API, against the statement alone that a board with a covering index would need for its ids. */
const paging: Suite = async (run) => {
  const site = await run.site();
  const { db } = site.hotboard;
  const traffic = new Traffic(site.layout, run.random);
  await using server = await startHotboard(site.env);

  const [board] = await db.query<{ id: string; count: number }>(
    "SELECT board_id AS id, sum(count)::int AS count FROM article.page_range WHERE level = 1 GROUP BY 1 ORDER BY 2 DESC",
  );
  const lastPage = Math.ceil(board!.count / PAGE_SIZE);
  const byOffset = (page: number): Promise<{ id: string }[]> =>
    db.query(
      `SELECT id FROM article.article WHERE board_id >= $1 AND board_id <= $1 AND removed_at IS NULL
       ORDER BY board_id DESC, id DESC OFFSET $2 LIMIT ${PAGE_SIZE}`,
      [board!.id, (page - 1) * PAGE_SIZE],
    );

  // The first requests of a process also compile it.
  for (let i = 0; i < 10; i++) await uncachedMilliseconds(site, server.url, () => traffic.boardPage(null, 2));

  const rows: Record<string, Cell>[] = [];
  let firstMs: number | undefined;
  for (const page of [1, Math.min(DEEP_PAGE, Math.ceil(lastPage / 2)), lastPage]) {
    const { articlePage } = await fetchData<ReadData>(server.url, traffic.boardPage(null, page));
    assert.deepEqual(
      articlePage!.nodes.map(({ id }) => ({ id })),
      await byOffset(page),
    );
    const offsetSamples: number[] = [];
    for (let i = 0; i < 5; i++) offsetSamples.push(await millisecondsOf(() => byOffset(page)));
    const offsetMs = percentile(offsetSamples, 0.5);
    const ms = await uncachedMilliseconds(site, server.url, () => traffic.boardPage(null, page));
    firstMs ??= ms;
    rows.push({
      Page: page,
      "API ms": ms,
      "OFFSET ms": offsetMs,
      "Against OFFSET": page === 1 ? "" : verdict(offsetMs / ms, 20),
      "Times page 1 (at most 3)": formatNumber(ms / firstMs),
    });
  }
  printTable(`Uncached pages of ${formatNumber(board!.count)} articles`, rows);
};

export default paging;
