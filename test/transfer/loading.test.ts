import { join } from "node:path";
import { expect, it } from "vitest";
import { Client } from "../support/client.ts";
import { runHotboard, spawnHotboard } from "../support/process.ts";
import { startSite, useSite } from "../support/site.ts";
import {
  commentsOf,
  findImported,
  importContent,
  jsonLines,
  outlineOf,
  redirectOf,
  rowCounts,
  writeFiles,
} from "./importing.ts";

const site = useSite();
const jsonl = (rows, options?) => importContent(site, "jsonl", jsonLines(rows), options);
const titlesOf = async ({ articles }) => (await articles()).map(({ title }) => title);

it("adds only what is new, with or without ids, and does not bring back what was deleted", async () => {
  const rows = [{ title: "Twin" }, { title: "Twin" }, { id: "a", title: "Keyed" }];
  const first = await jsonl(rows);
  expect(await titlesOf(first)).toEqual(["Twin", "Twin", "Keyed"]);
  const moderator = await site.member({ role: "MODERATOR" });
  const { id } = await findImported(site, { board: first.board, sourceId: "a" });
  await moderator.run('mutation ($id: ID!) { setArticleRemoved(id: $id, removed: true, reason: "Spam") }', { id });
  expect(await titlesOf(await jsonl([...rows, { title: "Twin" }], { board: first.board }))).toEqual([
    "Twin",
    "Twin",
    "Twin",
  ]);
  expect(await findImported(site, { board: first.board, sourceId: "a" })).toBeNull();
});

it("does not take another source's article for the one with that id", async () => {
  const { board } = await jsonl([{ id: 1, title: "One", createdAt: "2010-01-01" }]);
  const { text, report } = await jsonl([{ id: 1, title: "Another", createdAt: "2012-01-01" }], { board });
  expect(text).toContain("use another board (line 1)");
  expect(report.failed).toBe(true);
});

it("reports the same in a dry run, and writes nothing", async () => {
  const rows = [{ title: "a", author: "Dry Runner", likes: 2 }, { title: "" }];
  const before = await rowCounts(site);
  const dry = await jsonl(rows, { dryRun: true });
  expect(await rowCounts(site)).toEqual(before);
  expect(dry.text.replaceAll("to write", "written")).toBe((await jsonl(rows)).text);
});

it("orders posts by date whatever their dates, beside others of the same moment", async () => {
  const dated = (title, createdAt) => ({ title, createdAt });
  const first = await jsonl([
    dated("future", "2999-01-01"),
    dated("a", "2001-01-01"),
    dated("b", "2001-01-01"),
    dated("old", "1960-05-01T00:00:00Z"),
  ]);
  await jsonl([dated("c", "2001-01-01"), dated("d", "2001-01-01 00:00:00.001")], { board: first.board });
  const articles = await first.articles();
  expect(articles.map(({ title }) => title)).toEqual(["old", "a", "b", "c", "d", "future"]);
  expect(articles[0].createdAt).toBe("1960-05-01T00:00:00.000Z");
  expect(Date.parse(articles[5].createdAt)).toBeLessThanOrEqual(Date.now());
  expect(first.text).toContain("A date in the future became the time of the import (line 1)");
});

it("finds free ids for more posts than one millisecond holds", async () => {
  const [ids] = await site.db.transaction(async ({ client }) => {
    const results = await client.query(`
      CREATE TEMP VIEW taken_id AS SELECT unnest(ARRAY[(5::bigint << 20) + 1048000, (6::bigint << 20) + 7]) AS id;
      SELECT count(DISTINCT id)::int AS distinct, count(*) FILTER (WHERE id IN (SELECT id FROM taken_id))::int AS clashes,
        array_agg(n ORDER BY id) = array_agg(n ORDER BY n) AS ordered
      FROM transfer.assign_ids('SELECT n::bigint, 5::bigint + n / 1500 AS created_ms FROM generate_series(1, 2000) n');
      DROP VIEW taken_id`);
    return results[1].rows;
  });
  expect(ids).toEqual({ distinct: 2000, clashes: 0, ordered: true });
});

it("gives authors accounts of their own, with names that are free and allowed", async () => {
  const member = await site.member({ name: "Alice" });
  const names = ["ALICE", "J", "\u3164", "x".repeat(40), "x".repeat(41)];
  const authorsOf = async (rows) => (await (await jsonl(rows)).articles()).map(({ author }) => author);
  const authors = await authorsOf(names.map((author, i) => ({ title: "t", author, createdAt: `200${i}-01-01` })));
  expect(authors.map(({ name }) => name)).toEqual(["ALICE-2", "J-1", "user", "x".repeat(30), `${"x".repeat(28)}-2`]);
  expect(authors[0].id).not.toBe(member.id);

  // The same person on another board, until someone claims the account.
  expect(await authorsOf([{ title: "t", author: "ALICE" }])).toEqual([authors[0]]);
  const admin = await site.member({ role: "ADMIN" });
  const { createClaimCode: code } = await admin.run("mutation ($id: ID!) { createClaimCode(userId: $id) }", authors[0]);
  await site
    .guest()
    .run('mutation ($code: String!) { claimAccount(code: $code, password: "a long password") { token } }', { code });
  expect(await authorsOf([{ title: "t", author: "ALICE" }])).toMatchObject([{ name: "ALICE-3" }]);

  const namesakes = await authorsOf(
    Array.from({ length: 40 }, (_, i) => ({ title: "t", author: "Kim", authorId: i + 1 })),
  );
  expect(new Set(namesakes.map(({ name }) => name)).size).toBe(40);
});

it("threads comments in any order, and keeps those whose parent is amiss", async () => {
  const { board, articles } = await jsonl([
    { id: 1, title: "One" },
    { id: 2, title: "Two" },
    { id: 3, title: "Deep" },
  ]);
  const comment = (id, articleId, parentId, body = id) => ({ id, articleId, parentId, body });
  const chain = Array.from({ length: 103 }, (_, i) => comment(`d${i}`, 3, i > 0 ? `d${i - 1}` : 0));
  const { text } = await jsonl(
    [
      comment("reply", 1, "top"),
      comment("top", 1, null),
      comment("stray", 2, "top"),
      comment("x", 2, "y"),
      comment("y", 2, "x"),
      comment("long", 1, null, "x".repeat(30_001)),
      comment("under", 1, "long"),
      comment("blank", 1, null, " "),
      ...chain,
    ],
    { board },
  );
  await jsonl([comment("later", 1, "reply")], { board });
  const [one, two, deep] = await articles();
  expect(await outlineOf(site, one.id)).toEqual(["top", "-reply", "--later", "(gone)", "-under"]);
  expect(await outlineOf(site, two.id)).toEqual(["stray", "x", "y"]);
  expect((await outlineOf(site, deep.id)).slice(-3)).toEqual([100, 101, 102].map((i) => `${"-".repeat(100)}d${i}`));
  expect(text).toMatch(/top-level comment.*\(lines 3-5\)/);
  expect(text).toMatch(/100 levels deep.*\(lines 110-111\)/);
  await site.drained();
  expect(await site.differences()).toEqual([]);
  expect(await site.db.query("SELECT FROM notification.notification WHERE kind <> 'REMOVAL'")).toEqual([]);
});

it("puts a corrected comment in its placeholder, once, and not after it was deleted", async () => {
  const { board, articles } = await jsonl([{ id: 1, title: "One" }]);
  const rows = (more = {}) =>
    [
      { id: "top", body: "top" },
      { id: "long", parentId: "top", body: "x".repeat(30_001), ...more },
      { id: "under", parentId: "long", body: "under" },
      { id: "counted", body: "counted", likes: "many", ...more },
      { id: "below", parentId: "counted", body: "below" },
    ].map((row) => ({ articleId: 1, ...row }));
  const [{ id }] = await articles();
  await jsonl(rows(), { board });
  await jsonl([...rows(), { articleId: 1, id: "late", parentId: "long", body: "late" }], { board });
  expect(await outlineOf(site, id)).toEqual(["top", "-(gone)", "--under", "--late", "(gone)", "-below"]);

  const corrected = rows({ body: "corrected", likes: 2, author: "Fixer" });
  expect((await jsonl(corrected, { board })).text).toContain("comments: 5 read, 2 written");
  expect(await outlineOf(site, id)).toEqual(["top", "-corrected", "--under", "--late", "corrected", "-below"]);
  const [, filled] = await commentsOf(site, id);
  expect(filled).toMatchObject({ deleted: false, likeCount: 2, author: { name: "Fixer" } });

  const { token } = await site.hotboard.domains.account.openSession(filled.author.id);
  await new Client(site.url, { token }).run("mutation ($id: ID!) { deleteComment(id: $id) }", { id: filled.id });
  expect((await jsonl(corrected, { board })).text).toContain("comments: 5 read, 0 written");
  expect((await outlineOf(site, id))[1]).toBe("-(gone)");
  await site.drained();
  expect(await site.differences()).toEqual([]);
});

it("finds and redirects old addresses as people paste them, and leaves the site's own alone", async () => {
  const urls = [
    "http://www.old.example/bbs/board.php?bo_table=free&wr_id=1",
    "https://old.example/2019/한글/",
    "https://old.example/?p=12",
    "https://old.example/",
    "/search",
    "/articles/12",
  ];
  const { articles } = await jsonl(urls.map((url) => ({ title: "t", url })));
  const ids = (await articles()).map(({ id }) => id);
  for (const [url, id] of [
    ["https://old.example/bbs/board.php?wr_id=1&page=3&bo_table=free#c_5", ids[0]],
    [" old.example/2019/%ed%95%9c%ea%b8%80?utm_source=x", ids[1]],
    ["/?p=12", ids[2]],
    ["http://old.example", ids[3]],
    ["https://old.example/?p=13"],
    ["https://old.example/bbs/board.php?bo_table=free&wr_id=2"],
    ["https://other.example/?p=12"],
    ["not a url %"],
  ]) {
    expect([url, (await findImported(site, { url }))?.id]).toEqual([url, id]);
  }
  const paths = [
    "/bbs/board.php?bo_table=free&wr_id=1&sfl=a",
    "/2019/한글",
    "/?p=12",
    "/articles/12",
    "/",
    "/?utm_source=x",
    "/search?q=a",
    "/%00",
  ];
  expect(await Promise.all(paths.map((path) => redirectOf(site, path)))).toEqual([
    ...[0, 1, 2, 5].map((i) => `/articles/${ids[i]}`),
    null,
    null,
    null,
    null,
  ]);

  await jsonl([{ title: "t", url: urls[2] }]);
  expect(await site.guest().failure('{ importedArticle(url: "/?p=12") { id } }')).toMatchObject({ field: "board" });
  expect(await site.guest().failure('{ importedArticle(sourceId: "\\u0000") { id } }')).toMatchObject({
    code: "BAD_USER_INPUT",
  });
});

it("leads links between posts to their new homes, and leaves code alone", async () => {
  const url = "https://links.example/post/1";
  const body = `[a](${url} "t") <${url}> ${url}. [${url}](/post/1) \`${url}\`\n\n\`\`\`\n[a](${url})\n\`\`\`\n\n[r]: ${url}\n${url}2`;
  const [linking, target] = await (
    await jsonl([
      { title: "Linking", body },
      { title: "Target", url },
    ])
  ).articles();
  const home = `/articles/${target.id}`;
  expect(linking.body).toBe(
    `[a](${home} "t") [${url}](${home}) [${url}](${home}). [${url}](${home}) \`${url}\`\n\n\`\`\`\n[a](${url})\n\`\`\`\n\n[r]: ${home}\n${url}2`,
  );
});

it("finishes with nothing doubled after being killed, ranked and searchable with no workers running", async () => {
  await using idle = await startSite({ workers: false });
  const rows = Array.from({ length: 3000 }, (_, i) => ({
    title: `Post ${i}`,
    body: i === 7 ? "A zebra" : "",
    author: `Writer ${i % 50}`,
    views: i,
  }));
  const args = [
    "import",
    "jsonl",
    join(await writeFiles(idle, { "a.jsonl": jsonLines(rows) }), "a.jsonl"),
    "--board",
    "general",
  ];

  // Holding the board keeps the import waiting at its last step, with all of its rows written.
  await idle.db.transaction(
    async (tx) => {
      await tx.query("SELECT FROM article.board FOR NO KEY UPDATE");
      await using running = spawnHotboard(args, idle.env);
      await expect
        .poll(
          () =>
            idle.db.query(
              "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'",
            ),
          { timeout: 50_000 },
        )
        .toHaveLength(1);
      await running.stop("SIGKILL");
    },
    { long: true },
  );
  await (await idle.member()).post({ title: "Live" });
  expect(await runHotboard(args, idle.env)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("3,000 written"),
  });

  expect(
    await idle.guest().run(`{
      articlePage(board: "general", page: 3001, size: 1) { totalCount nodes { title } }
      hotArticles(period: ALL_TIME, first: 1) { points }
      search(query: "zebra") { nodes { article { title } } }
    }`),
  ).toEqual({
    articlePage: { totalCount: 3001, nodes: [{ title: "Live" }] },
    hotArticles: [{ points: 2999 }],
    search: { nodes: [{ article: { title: "Post 7" } }] },
  });
  expect(await idle.differences()).toEqual([]);
});
