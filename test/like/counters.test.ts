import * as fc from "fast-check";
import { expect, it } from "vitest";
import { addBoard, countersOf, domainOf, hot, members, watchQueries, work } from "../support/counters.ts";
import { useSite } from "../support/site.ts";

const site = useSite({ workers: false });

it("counts exactly the rows after 500 racing likes and unlikes on two gateways, with events delivered twice", async () => {
  const other = await site.addGateway();
  const readers = await members(site, 20);
  await addBoard(site, "race");
  const ids = await Promise.all([1, 2, 3].map(() => readers[0].post({ board: "race" })));
  const moves = await fc.sample(fc.tuple(fc.nat(19), fc.nat(2), fc.boolean(), fc.boolean()), {
    seed: 22_803,
    numRuns: 500,
  });
  for (let start = 0; start < moves.length; start += 100) {
    await Promise.all(
      moves
        .slice(start, start + 100)
        .map(([who, which, liked, there]) => (there ? readers[who].at(other) : readers[who]).like(ids[which], liked)),
    );
    await site.db.query(
      `INSERT INTO core.outbox (consumer, type, article_id)
       SELECT consumer, type, article_id FROM core.outbox WHERE consumer = 'ranking' ORDER BY id DESC`,
    );
    await Promise.all([work(site), work(other)]);
  }

  for (const id of ids) {
    const { length } = await site.db.query("SELECT FROM likes.article_like WHERE article_id = $1", [id]);
    expect(length).toBeGreaterThan(0);
    await expect.poll(() => countersOf(site.guest(), id)).toMatchObject({ likeCount: length });
    for (const period of ["ALL_TIME", "RISING"]) {
      expect(await hot(site.guest(), { board: "race", period })).toContainEqual([id, 30 * length]);
    }
  }
  for (const name of ["like", "ranking"]) expect(await domainOf(site, name).check()).toEqual([]);
});

it("loads a page with authors and three counters in as many queries for 30 rows as for 3", async () => {
  const authors = await members(site, 30);
  await addBoard(site, "page");
  for (const author of authors) await author.like(await author.post({ board: "page" }));

  async function queriesFor(first) {
    const gateway = await site.addGateway();
    using queries = watchQueries(gateway.hotboard);
    const { articles } = await authors[0].at(gateway).run(
      `{ articles(board: "page", first: ${first}) {
        nodes { title author { name } likeCount viewCount commentCount viewerHasLiked }
      } }`,
    );
    expect(articles.nodes.map(({ likeCount }) => likeCount)).toEqual(Array.from({ length: first }, () => 1));
    return queries.texts.length;
  }
  const few = await queriesFor(3);
  expect(few).toBeGreaterThan(4);
  expect(await queriesFor(30)).toBe(few);
});

it("shows the same counts in a list, the article, a ranking and a search", async () => {
  const [author, reader] = await members(site, 2);
  await addBoard(site, "same");
  const id = await author.post({ board: "same", title: "Aardvark" });
  await Promise.all([author.like(id), reader.like(id), reader.comment(id)]);
  await Promise.all([1, 2, 3].map(() => site.guest().view(id)));
  await work(site);
  await domainOf(site, "search").rebuild(() => {});

  const counts = { likeCount: 2, viewCount: 3, commentCount: 1 };
  await expect
    .poll(() =>
      site.guest().run(`
        fragment counts on Article { likeCount viewCount commentCount }
        {
          articles(board: "same") { nodes { ...counts } }
          article(id: "${id}") { ...counts }
          hotArticles(board: "same") { points article { ...counts } }
          search(query: "aardvark") { nodes { article { ...counts } } }
        }`),
    )
    .toEqual({
      articles: { nodes: [counts] },
      article: counts,
      hotArticles: [{ points: 2 * 30 + 20 + 3, article: counts }],
      search: { nodes: [{ article: counts }] },
    });
});
