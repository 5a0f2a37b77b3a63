import { join } from "node:path";
import { countInRanges, lockBoards } from "@hotboard/article";
import { createLog, openServers } from "@hotboard/cli";
import { expect, it } from "vitest";
import { runPostgresTool, runSql } from "../support/database.ts";
import { startProxy } from "../support/proxy.ts";
import { startSite } from "../support/site.ts";
import { scratchFolder } from "./servers.ts";

const PAGE = 'query ($page: Int!) { articlePage(board: "general", page: $page, size: 1) { totalCount nodes { id } } }';
const SEARCH = '{ search(query: "복제") { nodes { article { id } } } }';

async function startReplica(primaryUrl, dataDir) {
  const args = [
    "--dbname",
    primaryUrl,
    "--pgdata",
    join(dataDir, "postgres"),
    "--write-recovery-conf",
    "--checkpoint=fast",
    "--no-sync",
  ];
  await runPostgresTool("pg_basebackup", args);
  const servers = await openServers(
    { dataDir, databaseUrl: undefined, redisUrl: "unused" },
    createLog({ logLevel: "error" }),
  );
  const url = Object.assign(new URL(servers.databaseUrl), { pathname: new URL(primaryUrl).pathname }).href;
  return { ...servers, url };
}

it("reads deep pages and search from a replica, and passes over one that lags, hangs or is down", async () => {
  await using site = await startSite();
  await site.db.transaction(async (tx) => {
    const [board] = await lockBoards(tx, { slugs: ["general"] });
    const rows = await tx.query(
      "INSERT INTO article.article (id, board_id, title, body, created_at) SELECT i, $1, 'old', '', now() FROM generate_series(1, 12000) i RETURNING id",
      [board.id],
    );
    await countInRanges(
      tx,
      board.id,
      rows.map(({ id }) => id),
      1,
    );
  });
  await using folder = await scratchFolder();
  await using replica = await startReplica(site.env.DATABASE_URL, folder.path);
  await using network = await startProxy(replica.url);
  const gateway = await site.addGateway({ DATABASE_REPLICA_URL: network.url });
  const moderator = (await site.member({ role: "MODERATOR" })).at(gateway);
  const lastStatements = async () =>
    (await runSql(replica.url, "SELECT query FROM pg_stat_activity WHERE application_name = 'hotboard'"))
      .map(({ query }) => query)
      .join();

  // Each is asked until the replica has caught up and taken it.
  let page = 11_000;
  await expect
    .poll(() => moderator.run(PAGE, { page: ++page }).then(lastStatements), { interval: 100 })
    .toContain("page_range");
  const id = await moderator.post({ title: "복제 지연" });
  await expect.poll(() => moderator.run(SEARCH)).toEqual({ search: { nodes: [{ article: { id } }] } });
  await expect
    .poll(() => moderator.run(`{ search(query: "word${++page}") { approximate } }`).then(lastStatements), {
      interval: 100,
    })
    .toContain("search.");

  await runSql(replica.url, "SELECT pg_wal_replay_pause()");
  await moderator.run("mutation ($id: ID!) { deleteArticle(id: $id) }", { id });
  await moderator.run('mutation { setArticleRemoved(id: "1", removed: true, reason: "spam") }');
  const reader = site.guest().at(gateway);
  expect(await reader.run(SEARCH)).toEqual({ search: { nodes: [] } });
  expect(await reader.run(PAGE, { page: 11_999 })).toEqual({
    articlePage: { totalCount: 11_999, nodes: [{ id: "2" }] },
  });

  let total = 11_999;
  for (const fail of [() => {}, network.hang, network.cut]) {
    // A gateway of its own, which has not yet learnt to avoid the replica.
    const writer = moderator.at(await site.addGateway({ DATABASE_REPLICA_URL: network.url }));
    fail();
    await writer.post();
    expect(await writer.run(PAGE, { page: ++total })).toEqual({
      articlePage: { totalCount: total, nodes: [{ id: "2" }] },
    });
  }
});
