import { countInRanges, lockBoards } from "@hotboard/article";
import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";

const site = useSite({ workers: false });

const PAGE = `query ($board: String!, $page: Int!, $size: Int! = 30) {
  articlePage(board: $board, page: $page, size: $size) { totalCount pageCount nodes { id } }
}`;
const LIST = `query ($board: String, $after: String) {
  articles(board: $board, first: 4, after: $after) { edges { node { id } } pageInfo { hasNextPage endCursor } }
}`;

async function addBoard(slug) {
  const admin = await site.member({ role: "ADMIN" });
  await admin.run("mutation ($slug: String!) { createBoard(slug: $slug, name: $slug) { id } }", { slug });
  return admin;
}

/** Ids `from`, `from + step`, … as an import would leave them. */
function addOldArticles(slug, from, count, step) {
  return site.db.transaction(
    async (tx) => {
      const [board] = await lockBoards(tx, { slugs: [slug] });
      const rows = await tx.query(
        `INSERT INTO article.article (id, board_id, title, body, created_at)
         SELECT $2::bigint + i * $4::int, $1, 'old', '', now() FROM generate_series(0, $3::int - 1) i RETURNING id`,
        [board.id, from, count, step],
      );
      await countInRanges(
        tx,
        board.id,
        rows.map(({ id }) => id),
        1,
      );
    },
    { long: true },
  );
}

it("gives the same rows as OFFSET on every kind of page, across range boundaries", async () => {
  const admin = await addBoard("deep");
  await addOldArticles("deep", 1000, 70_000, 2);
  await addOldArticles("deep", 5001, 3000, 2);
  await admin.post({ board: "deep" });
  for (const id of ["1000", "2024", "132072"]) {
    await admin.run('mutation ($id: ID!) { setArticleRemoved(id: $id, removed: true, reason: "spam") }', { id });
  }
  await admin.run('mutation { moveArticle(id: "5001", board: "general") { id } }');

  const rows = await site.db.query(
    "SELECT a.id FROM article.live_article a JOIN article.board b ON b.id = board_id WHERE slug = 'deep' ORDER BY a.id DESC",
  );
  expect(rows).toHaveLength(72_997);
  const pages = [...Array.from({ length: 90 }, (_, i) => i + 1), 300, 700, 752, 753, 754, 2_147_483_647];
  for (const page of pages) {
    expect((await admin.run(PAGE, { board: "deep", page, size: 97 })).articlePage).toEqual({
      totalCount: 72_997,
      pageCount: 753,
      nodes: rows.slice((page - 1) * 97, page * 97),
    });
  }
  expect(await site.hotboard.domains.all.find(({ name }) => name === "article").check()).toEqual([]);
});

it("finds a wrong page count, and rebuilds it", async () => {
  const admin = await addBoard("drift");
  await admin.post({ board: "drift" });
  const article = site.hotboard.domains.all.find(({ name }) => name === "article");
  await site.db.query(
    "UPDATE article.page_range SET count = 7 WHERE board_id = (SELECT id FROM article.board WHERE slug = 'drift')",
  );
  expect(await article.check()).toEqual([expect.stringContaining("drift")]);
  await article.rebuild(() => {});
  expect(await article.check()).toEqual([]);
});

it("neither repeats nor skips by cursor while articles are added and deleted", async () => {
  const admin = await addBoard("scroll");
  const ids = [];
  for (let i = 0; i < 14; i++) ids.unshift(await admin.post({ board: "scroll" }));

  const seen = [];
  for (let after = null, more = true; more;) {
    const { edges, pageInfo } = (await admin.run(LIST, { board: "scroll", after })).articles;
    seen.push(...edges.map(({ node }) => node.id));
    await admin.post({ board: "scroll" });
    await admin.run("mutation ($id: ID!) { deleteArticle(id: $id) }", { id: seen.at(-1) });
    [after, more] = [pageInfo.endCursor, pageInfo.hasNextPage];
  }
  expect(seen).toEqual(ids);
});

it("links neighbours within one board", async () => {
  const admin = await addBoard("pair");
  const older = await admin.post({ board: "pair" });
  await admin.post({ board: "general" });
  const newer = await admin.post({ board: "pair" });
  expect(
    (await admin.run('{ articles(board: "pair") { nodes { id newer { id } older { id } } } }')).articles.nodes,
  ).toEqual([
    { id: newer, newer: null, older: { id: older } },
    { id: older, newer: { id: newer }, older: null },
  ]);
});

it("answers null for a board that does not exist, and an empty page for an empty one", async () => {
  const admin = await addBoard("empty");
  expect(await admin.run(PAGE, { board: "nowhere", page: 1 })).toEqual({ articlePage: null });
  expect(await admin.run(PAGE, { board: "empty", page: 1 })).toEqual({
    articlePage: { totalCount: 0, pageCount: 0, nodes: [] },
  });
});

it.each([
  [LIST, { after: "nonsense" }, "BAD_USER_INPUT", "after"],
  [PAGE, { board: "general", page: 0 }, "BAD_USER_INPUT", "page"],
  [PAGE, { board: "general", page: 1, size: 101 }, "LIMIT_EXCEEDED", "size"],
])("refuses bad paging %#", async (query, variables, code, field) => {
  expect(await site.guest().failure(query, variables)).toMatchObject({ code, field });
});
