import { ReadScope } from "@hotboard/core";
import { appendEvent } from "@hotboard/prisma";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import {
  addBoard,
  domainOf,
  hot,
  importArticles,
  members,
  runSchedule,
  setRemoved,
  watchQueries,
  work,
} from "../support/counters.ts";
import { useSite } from "../support/site.ts";

const site = useSite({ workers: false });

const byViews = (count) => Array.from({ length: count }, (_, i) => ({ views: count - i }));
const pairsOf = (articles) => articles.map(({ id, views }) => [id, views]);

it("drops a removed, deleted or moved article at once, with no gap in the ranks, and restores its place", async () => {
  const admin = await addBoard(site, "moderated");
  await addBoard(site, "elsewhere");
  const own = await admin.post({ board: "moderated" });
  await admin.like(own);
  const articles = await importArticles(site, "moderated", byViews(20));
  await work(site);
  const top = (board = "moderated") => hot(site.guest(), { board, first: 3 });
  expect(await top()).toEqual([[own, 30], ...pairsOf(articles.slice(0, 2))]);

  await admin.run("mutation ($id: ID!) { deleteArticle(id: $id) }", { id: own });
  await admin.run(`mutation ($id: ID!) { moveArticle(id: $id, board: "elsewhere") { id } }`, { id: articles[0].id });
  for (const { id } of articles.slice(1, 10)) await setRemoved(admin, id, true);
  expect(await top()).toEqual(pairsOf(articles.slice(10, 13)));

  await work(site);
  await setRemoved(admin, articles[1].id, false);
  await work(site);
  await expect.poll(() => top()).toEqual(pairsOf([articles[1], articles[10], articles[11]]));
  expect(await top("elsewhere")).toEqual(pairsOf([articles[0]]));
});

it("drops a deleted board's articles from the site's ranking at once", async () => {
  const admin = await addBoard(site, "doomed");
  await work(site);
  const before = await hot(site.guest(), { first: 5 });
  await importArticles(
    site,
    "doomed",
    Array.from({ length: 250 }, () => ({ views: 1_000_000 })),
  );
  await work(site);
  await admin.run(`mutation { deleteBoard(slug: "doomed", expectedArticleCount: 250) }`);
  expect(await hot(site.guest(), { first: 5 })).toEqual(before);
  await work(site);
  expect(await domainOf(site, "ranking").check()).toEqual([]);
});

it("follows a commenter through deletion, removal and restoration in every order", async () => {
  const admin = await addBoard(site, "comments");
  const commenter = await site.member();
  const moderate = (removed) => (id) =>
    admin.send(`mutation ($id: ID!) { setCommentRemoved(id: $id, removed: ${removed}, reason: "r") }`, { id });
  const acts = {
    d: (id) => commenter.send("mutation ($id: ID!) { deleteComment(id: $id) }", { id }),
    x: moderate(true),
    r: moderate(false),
  };
  const outcomes = new Set();
  for (const [i, order] of ["x", "xr", "xrxr", "rx", "dxr", "drx", "xrd", "rdx", "rxd", "xdr"].entries()) {
    const id = await admin.post({ board: "comments" });
    const commentId = await commenter.comment(id);
    for (const act of order) {
      await acts[act](commentId);
      await work(site);
    }
    const { length: live } = await site.db.query("SELECT FROM comment.live_comment WHERE id = $1", [commentId]);
    outcomes.add(live);
    // A list of another length, since the last one may be served for 2 s.
    const { hotArticles } = await commenter.run(
      `{ hotArticles(board: "comments", period: ALL_TIME, first: ${10 + i}) { points article { id commentCount } } }`,
    );
    expect(hotArticles).toContainEqual({ points: 20 * live, article: { id, commentCount: live } });
  }
  expect(outcomes).toEqual(new Set([0, 1]));
});

it.each(["KEEP_POSTS", "DELETE_POSTS"])("takes back the points of an account deleted with %s", async (mode) => {
  const board = mode.slice(0, 4).toLowerCase();
  const [author, leaver] = await members(site, 2);
  await addBoard(site, board);
  const [liked, discussed] = [await author.post({ board }), await author.post({ board })];
  await Promise.all([leaver.like(liked), leaver.comment(discussed)]);
  await work(site);
  expect(await hot(site.guest(), { board, period: "RISING" })).toHaveLength(2);
  await leaver.run(`mutation { deleteAccount(mode: ${mode}) }`);
  await work(site);
  await expect.poll(() => hot(site.guest(), { board, period: "RISING" })).toEqual([]);
  expect(await domainOf(site, "ranking").check()).toEqual([]);
});

it("writes nothing for events that come again", async () => {
  const reader = await site.member();
  const articleId = await reader.post();
  await Promise.all([reader.like(articleId), reader.view(articleId)]);
  await work(site);
  const revision = () => site.db.query("SELECT revision FROM ranking.state");
  const before = await revision();
  await site.db.transaction(async (tx) => {
    for (const type of ["article.deleted", "article.liked", "article.created"]) {
      await tx.query("INSERT INTO core.outbox (consumer, type, article_id) VALUES ('ranking', $1, $2)", [
        type,
        articleId,
      ]);
    }
  });
  await work(site);
  expect(await revision()).toEqual(before);
});

it("keeps a capped set equal to the truth, and long enough to serve, while scores rise and fall across its cut", async () => {
  await addBoard(site, "churn");
  const articles = await importArticles(site, "churn", byViews(400));
  await work(site);
  const truth = () =>
    pairsOf(articles.toSorted((a, b) => b.views - a.views || Number(BigInt(b.id) - BigInt(a.id))).slice(0, 100));
  const { rankings } = domainOf(site, "ranking").graph.context({}).stores;
  const [{ id: boardId }] = await site.db.query("SELECT id FROM article.board WHERE slug = 'churn'");

  // Few distinct scores, so that many articles tie at the cut.
  const round = fc.array(fc.tuple(fc.nat(399), fc.nat(6)), { minLength: 20, maxLength: 200, size: "max" });
  for (const moves of await fc.sample(round, { seed: 3056, numRuns: 25 })) {
    await site.db.transaction(async (tx) => {
      for (const [i, views] of moves) {
        articles[i].views = views;
        await tx.query("UPDATE views.article_count SET count = $2 WHERE article_id = $1", [articles[i].id, views]);
        appendEvent(tx, { type: "article.viewed", articleId: articles[i].id });
      }
    });
    await work(site);
    using queries = watchQueries(site);
    const ranking = await rankings.get(`ALL_TIME:${boardId}:0 100`, new ReadScope(performance.now()));
    expect(ranking.map(({ article, points }) => [article.id, points])).toEqual(truth());
    // A second query would mean that Redis could not supply the page. The change feed is polled meanwhile.
    expect(queries.texts.filter((text) => !/core\.\w*change/.test(text))).toHaveLength(1);
    expect(await site.hotboard.redis.client.zcard(`{ranking}:ALL_TIME:${boardId}:0`)).toBeLessThanOrEqual(200);
  }
  expect(await domainOf(site, "ranking").check()).toEqual([]);
});

it("keeps in the site's ranking an article that was moved out of a board before its deletion", async () => {
  const admin = await addBoard(site, "closing");
  const [{ id }] = await importArticles(site, "closing", [{ views: 1_000_000_000 }]);
  await work(site);
  await admin.run(`mutation ($id: ID!) { moveArticle(id: $id, board: "general") { id } }`, { id });
  await admin.run(`mutation { deleteBoard(slug: "closing", expectedArticleCount: 0) }`);
  // The sets are filled again before the move has been scored.
  await site.hotboard.redis.client.flushall();
  await runSchedule(site, "maintain-rankings");
  await work(site);
  expect(await domainOf(site, "ranking").check()).toEqual([]);
  expect(await hot(site.guest(), { first: 1 })).toEqual([[id, 1_000_000_000]]);
});
