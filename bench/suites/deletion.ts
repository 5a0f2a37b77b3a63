import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Hotboard } from "@hotboard/cli";
import { fetchData, type GraphqlRequest } from "../load/request.ts";
import { Traffic } from "../load/traffic.ts";
import { type Cell, millisecondsOf, printTable } from "../report.ts";
import { vacuum } from "../site/generate.ts";
import { USERS } from "../site/layout.ts";
import { openTemporarySite } from "../site/open.ts";
import type { Suite } from "../suite.ts";
import { startHotboard } from "../systems/index.ts";
import { megabytesOf } from "../systems/process.ts";

const MODES = ["KEEP_POSTS", "DELETE_POSTS"];
const POSTS = 100_000;

/** Deletes an account with 100,000 posts in each mode, on a site of its own, while other people read and write. */
const deletion: Suite = async (run) => {
  await using site = await openTemporarySite(Math.min(2 * POSTS, run.articles));
  const { layout, env, hotboard } = site;
  const leavers = MODES.map((mode, i) => ({ mode, n: USERS - 1 - i }));
  await handOverPosts(
    hotboard,
    leavers.map(({ n }) => layout.userId(n)),
  );

  await using server = await startHotboard(env);
  const traffic = new Traffic(layout, run.random);
  const rows: Record<string, Cell>[] = [];
  for (const { mode, n } of leavers) {
    const posts = await countPosts(hotboard, layout.userId(n));
    let deleting = true;
    async function slowestOf(draw: () => GraphqlRequest): Promise<Cell> {
      let slowest = 0;
      let failed = 0;
      for (; deleting; await sleep(50)) {
        slowest = Math.max(slowest, await millisecondsOf(() => fetchData(server.url, draw()).catch(() => failed++)));
      }
      return failed > 0 ? `${failed} failed` : slowest;
    }
    const others = Promise.all([
      slowestOf(() => traffic.boardPage(traffic.anyUser(), 1 + run.random.below(100))),
      slowestOf(() => traffic.post(traffic.anyUser())),
      // The newest articles have other people's comments, so they outlast their authors.
      slowestOf(() => traffic.comment(traffic.anyUser(), layout.articleId(run.random.below(100)))),
    ]);
    const request = { query: `mutation { deleteAccount(mode: ${mode}) }`, token: layout.token(n) };
    const ms = await millisecondsOf(() => fetchData(server.url, request).finally(() => (deleting = false)));
    const [read, post, comment] = await others;
    assert.equal(await countPosts(hotboard, layout.userId(n)), 0);
    const drainMs = await millisecondsOf(async () => {
      while ((await hotboard.db.query("SELECT FROM core.outbox LIMIT 1")).length > 0) await sleep(200);
    });
    rows.push({
      Mode: mode,
      Posts: posts,
      "Answered in s": ms / 1000,
      "Outbox drained in s": drainMs / 1000,
      "Slowest read ms": read,
      "Slowest new article ms": post,
      "Slowest new comment ms": comment,
      "Peak MB": megabytesOf(server.pids, "VmHWM"),
    });
  }
  printTable(`Deleting an account, on a site of ${layout.articles.toLocaleString("en")} articles`, rows);
};

/** Gives each of two users half their posts in articles and half in comments, as far as the site has that many. */
async function handOverPosts(hotboard: Hotboard, userIds: string[]): Promise<void> {
  for (const table of ["article.article", "comment.comment"]) {
    await hotboard.db.transaction(
      (tx) =>
        tx.query(
          `UPDATE ${table} post SET author_id = ($1::bigint[])[1 + n % 2]
           FROM (SELECT id, row_number() OVER (ORDER BY hashint8(id), id) AS n FROM ${table}) drawn
           WHERE post.id = drawn.id AND n <= $2`,
          [userIds, POSTS],
        ),
      { long: true },
    );
  }
  for (const { rebuild } of hotboard.domains.all) await rebuild?.(() => {});
  await vacuum(hotboard);
}

async function countPosts({ db }: Hotboard, userId: string): Promise<number> {
  const [posts] = await db.query<{ count: number }>(
    `SELECT (SELECT count(*) FROM article.article WHERE author_id = $1)::int
          + (SELECT count(*) FROM comment.comment WHERE author_id = $1)::int AS count`,
    [userId],
  );
  return posts!.count;
}

export default deletion;
