import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { compare, type Workload } from "../load/compare.ts";
import type { Draw } from "../load/drive.ts";
import { APP_DOCUMENTS, asBrowserSends } from "../load/operations.ts";
import { fetchData, fetchText, type GraphqlRequest } from "../load/request.ts";
import { Traffic } from "../load/traffic.ts";
import { millisecondsOf, printTable } from "../report.ts";
import { POPULAR, USERS } from "../site/layout.ts";
import type { Suite } from "../suite.ts";
import { startHotboard } from "../systems/index.ts";
import { atLeast } from "../targets.ts";

const SAMPLES = 10;
const BURST = 2000;

const writes: Suite = async (run) => {
  const { random } = run;
  const site = await run.site();
  const { layout } = site;
  const { db } = site.hotboard;
  const traffic = new Traffic(layout, random);
  const app = await asBrowserSends(APP_DOCUMENTS);

  /** An article that no load has used, so that every like is a new row. */
  const freshArticle = (): string =>
    layout.articleId(random.between(Math.min(POPULAR, layout.articles / 2), layout.articles - 1));
  const onOneArticle = (request: (id: string, n: number) => GraphqlRequest) => (): Draw => {
    const id = freshArticle();
    let sent = 0;
    return () => request(id, sent++);
  };
  const viewAny: Draw = () => {
    const id = layout.articleId(random.below(Math.min(POPULAR, layout.articles)));
    return app.RecordView({ id, readerId: randomUUID() }, { address: traffic.newAddress() });
  };
  // Only a transaction that writes takes a number.
  const commits = async (): Promise<number> =>
    Number((await db.query<{ n: string }>("SELECT pg_snapshot_xmax(pg_current_snapshot())::text AS n"))[0]!.n);

  const workload = (
    name: string,
    targets: Workload["targets"],
    marker: string,
    begin: Workload["begin"],
  ): Workload => ({
    name,
    marker,
    begin,
    targets,
    async verify(url, draw) {
      for (let i = 0; i < SAMPLES; i++) assert.ok((await fetchText(url, draw())).includes(marker));
    },
    async watch() {
      const before = await commits();
      return async ({ requests }) => ({ "Commits per write": ((await commits()) - before) / requests });
    },
  });

  const workloads = [
    // Once every user has liked it they take their likes back, so that each request still changes a row.
    workload(
      "Likes on one article",
      { Stock: 5 },
      '"viewerHasLiked":',
      onOneArticle((id, n) => traffic.like(n % USERS, id, n % (2 * USERS) < USERS)),
    ),
    workload(
      "Views of one article",
      { Stock: 5 },
      '"counted":true',
      onOneArticle((id) => traffic.view(id)),
    ),
    workload("Views across many", { Stock: 5, Floor: 0.5 }, '"counted":true', () => viewAny),
    workload(
      "Comments on one article",
      { Stock: 3 },
      '"id":',
      onOneArticle((id) => traffic.comment(traffic.anyUser(), id)),
    ),
    workload("Articles on one board", { Stock: 3 }, '"id":', () => () => traffic.post(traffic.anyUser())),
  ];
  const results = await compare(
    run,
    site,
    workloads.filter(({ name }) => run.wants(name)),
  );
  const { Hotboard: ours, Floor: floor } = results["Views across many"] ?? {};
  if (ours && floor) {
    run.note(
      atLeast("recordView across many articles, against the floor", (100 * ours.perSecond) / floor.perSecond, 50, "%"),
    );
  }

  if (!run.wants("burst")) return;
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
