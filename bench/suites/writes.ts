import assert from "node:assert/strict";
import { compare, type Workload } from "../load/compare.ts";
import { fetchData, type GraphqlRequest } from "../load/request.ts";
import { Traffic } from "../load/traffic.ts";
import { millisecondsOf, printTable } from "../report.ts";
import { POPULAR, USERS } from "../site/layout.ts";
import type { Suite } from "../suite.ts";
import { startHotboard } from "../systems/index.ts";

const REQUESTS = 100_000;
const VIEW_REQUESTS = 300_000;
const BURST = 2000;

const writes: Suite = async (run) => {
  const { random } = run;
  const site = await run.site();
  const { layout } = site;
  const { db } = site.hotboard;
  const traffic = new Traffic(layout, random);

  /** An article that no load has used, so that every like is a new row. */
  const freshArticle = (): string =>
    layout.articleId(random.between(Math.min(POPULAR, layout.articles / 2), layout.articles - 1));
  const onOneArticle = (count: number, request: (id: string, i: number) => GraphqlRequest) => () => {
    const id = freshArticle();
    return Array.from({ length: count }, (_, i) => request(id, i));
  };
  // Only a transaction that writes takes a number.
  const commits = async (): Promise<number> =>
    Number((await db.query<{ n: string }>("SELECT pg_snapshot_xmax(pg_current_snapshot())::text AS n"))[0]!.n);

  const workload = (name: string, target: number, marker: string, draw: Workload["draw"]): Workload => ({
    name,
    marker,
    draw,
    targets: { Stock: target },
    verify: (_, data: object) => assert.ok(JSON.stringify(data).includes(marker)),
    async watch() {
      const before = await commits();
      return async ({ requests }) => ({ "Commits per write": ((await commits()) - before) / requests });
    },
  });

  await compare(run, site, [
    // Once every user has liked it they take their likes back, so that each request still changes a row.
    workload(
      "Likes on one article",
      5,
      '"viewerHasLiked":',
      onOneArticle(2 * USERS, (id, i) => traffic.like(i % USERS, id, i < USERS)),
    ),
    workload(
      "Views of one article",
      5,
      '"counted":true',
      onOneArticle(VIEW_REQUESTS, (id) => traffic.view(id)),
    ),
    workload("Views across many", 5, '"counted":true', () =>
      Array.from({ length: VIEW_REQUESTS }, () =>
        traffic.view(layout.articleId(random.below(Math.min(POPULAR, layout.articles)))),
      ),
    ),
    workload(
      "Comments on one article",
      3,
      '"id":',
      onOneArticle(REQUESTS, (id) => traffic.comment(traffic.anyUser(), id)),
    ),
    workload("Articles on one board", 3, '"id":', () =>
      Array.from({ length: REQUESTS }, () => traffic.post(traffic.anyUser())),
    ),
  ]);

  if (run.only && !run.only.test("burst")) return;
  await using server = await startHotboard(site.env);
  const id = freshArticle();
  const likers = Array.from({ length: BURST }, (_, i) => USERS - 1 - i);
  const before = await commits();
  const ms = await millisecondsOf(() =>
    Promise.all(likers.map((user) => fetchData(server.url, traffic.like(user, id, true)))),
  );
  const rows = await db.query("SELECT FROM likes.article_like WHERE article_id = $1 AND user_id = ANY($2)", [
    id,
    likers.map((n) => layout.userId(n)),
  ]);
  assert.equal(rows.length, BURST);
  printTable("A burst of likes, each on its own connection, at a server that has just started", [
    { Sent: BURST, Stored: rows.length, "All answered in ms": ms, Commits: (await commits()) - before },
  ]);
};

export default writes;
