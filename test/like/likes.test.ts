import { expect, it } from "vitest";
import { countersOf, domainOf, importArticles, members, runSchedule, setRemoved, work } from "../support/counters.ts";
import { useSite } from "../support/site.ts";

const site = useSite({ workers: false });

const LIKE = `mutation ($id: ID!, $liked: Boolean! = true) {
  setArticleLike(id: $id, liked: $liked) { likeCount viewerHasLiked }
}`;
const LIKE_COMMENT = `mutation ($id: ID!, $liked: Boolean! = true) {
  setCommentLike(id: $id, liked: $liked) { likeCount viewerHasLiked }
}`;
const LIKED = `query ($after: String) {
  me { likedArticles(first: 2, after: $after) { nodes { id title } pageInfo { hasNextPage endCursor } } }
}`;

const rowsOf = async (table, column, id) =>
  (await site.db.query(`SELECT FROM likes.${table} WHERE ${column} = $1`, [id])).length;

it("answers a like with the new count, however often it is sent", async () => {
  const [author, reader] = await members(site, 2);
  const id = await author.post();
  await countersOf(reader, id);
  const send = async (liked) => (await reader.run(LIKE, { id, liked })).setArticleLike;
  const liked = { likeCount: 1, viewerHasLiked: true };
  expect(await Promise.all([send(true), send(true)])).toEqual([liked, liked]);
  expect(await countersOf(reader, id)).toMatchObject(liked);
  expect(await countersOf(author, id)).toMatchObject({ viewerHasLiked: false });
  expect(await countersOf(site.guest(), id)).toMatchObject({ viewerHasLiked: false });
  expect(await send(false)).toEqual({ likeCount: 0, viewerHasLiked: false });
  expect(await send(false)).toEqual({ likeCount: 0, viewerHasLiked: false });
});

it("likes comments, and refuses one that is deleted or whose article is removed", async () => {
  const [author, reader] = await members(site, 2);
  const articleId = await author.post();
  const [id, other] = [await author.comment(articleId), await author.comment(articleId)];
  expect(await reader.run(LIKE_COMMENT, { id })).toEqual({ setCommentLike: { likeCount: 1, viewerHasLiked: true } });
  expect(await author.run(LIKE_COMMENT, { id })).toEqual({ setCommentLike: { likeCount: 2, viewerHasLiked: true } });
  expect(await reader.run(LIKE_COMMENT, { id, liked: false })).toEqual({
    setCommentLike: { likeCount: 1, viewerHasLiked: false },
  });

  await author.run("mutation ($id: ID!) { deleteComment(id: $id) }", { id });
  expect(await reader.failure(LIKE_COMMENT, { id })).toMatchObject({ code: "NOT_FOUND", field: "id" });
  await work(site);
  expect(await rowsOf("comment_like", "comment_id", id)).toBe(0);
  await setRemoved(await site.member({ role: "MODERATOR" }), articleId, true);
  expect(await reader.failure(LIKE_COMMENT, { id: other })).toMatchObject({ code: "NOT_FOUND" });
});

it("refuses guests, banned members and bad ids", async () => {
  const [reader, banned] = await members(site, 2);
  const id = await reader.post();
  const admin = await site.member({ role: "ADMIN" });
  await admin.run(`mutation ($id: ID!) { banUser(userId: $id, reason: "spam") { id } }`, { id: banned.id });
  expect(await site.guest().failure(LIKE, { id })).toMatchObject({ code: "UNAUTHENTICATED" });
  expect(await banned.failure(LIKE, { id })).toMatchObject({ code: "FORBIDDEN" });
  expect(await reader.failure(LIKE, { id: "1; --" })).toMatchObject({ code: "BAD_USER_INPUT", field: "id" });
  expect(await reader.failure(LIKED, { after: "nonsense" })).toMatchObject({ code: "BAD_USER_INPUT", field: "after" });
});

it("lets a burst share commits, in which a refused like fails alone", async () => {
  const readers = await members(site, 60);
  const id = await readers[0].post();
  // The likes gather while their article is held.
  const results = await site.db
    .transaction(async (tx) => {
      await tx.query("SELECT FROM article.article WHERE id = $1 FOR UPDATE", [id]);
      const sent = readers.map((reader, i) => reader.send(LIKE, { id: i % 10 === 9 ? "404" : id }));
      await Promise.all(readers.map((reader) => reader.run("{ me { id } }")));
      return sent;
    })
    .then((sent) => Promise.all(sent));
  expect(results.map(({ errors }) => errors?.[0].extensions.code)).toEqual(
    readers.map((_, i) => (i % 10 === 9 ? "NOT_FOUND" : undefined)),
  );
  expect(await countersOf(readers[0], id)).toMatchObject({ likeCount: 54 });
  const events = await site.db.query(
    "SELECT FROM core.outbox WHERE consumer = 'ranking' AND type = 'article.liked' AND article_id = $1",
    [id],
  );
  expect(events.length).toBeLessThan(20);
});

it("keeps the last of a user's intents in one commit", async () => {
  const reader = await site.member();
  const id = await reader.post();
  const { saveLike } = domainOf(site, "like").graph.context({}).stores;
  const together = (...intents) =>
    Promise.all(intents.map((liked) => saveLike.article({ id, userId: reader.id, liked })));
  await together(true, false, true);
  expect(await rowsOf("article_like", "article_id", id)).toBe(1);
  await together(false, true, false);
  expect(await rowsOf("article_like", "article_id", id)).toBe(0);
});

it("tells each of many simultaneous viewers their own likes", async () => {
  const readers = await members(site, 12);
  const articles = await importArticles(
    site,
    "general",
    Array.from({ length: 12 }, () => ({})),
  );
  const likes = (reader, article) => reader > 0 && article % reader === 0;
  await Promise.all(readers.flatMap((reader, r) => articles.map(({ id }, a) => likes(r, a) && reader.like(id))));
  const query = `{ ${articles.map(({ id }, a) => `a${a}: article(id: "${id}") { viewerHasLiked }`).join(" ")} }`;
  const seen = await Promise.all(readers.map(async (reader) => Object.values(await reader.run(query))));
  expect(seen).toEqual(readers.map((_, r) => articles.map((__, a) => ({ viewerHasLiked: likes(r, a) }))));
});

it("pages through liked articles, newest like first, in full pages of live ones", async () => {
  const [author, reader] = await members(site, 2);
  const ids = await Promise.all(Array.from({ length: 6 }, () => author.post()));
  for (const id of ids) await reader.like(id);
  await author.run("mutation ($id: ID!) { deleteArticle(id: $id) }", { id: ids[4] });
  await setRemoved(await site.member({ role: "MODERATOR" }), ids[3], true);

  const first = (await reader.run(LIKED)).me.likedArticles;
  const second = (await reader.run(LIKED, { after: first.pageInfo.endCursor })).me.likedArticles;
  expect([first, second].map(({ nodes, pageInfo }) => [nodes.map(({ id }) => id), pageInfo.hasNextPage])).toEqual([
    [[ids[5], ids[2]], true],
    [[ids[1], ids[0]], false],
  ]);
});

it("forgets the likes of a deleted article and of its comments", async () => {
  const author = await site.member();
  const id = await author.post();
  const commentId = await author.comment(id);
  await author.like(id);
  await author.run(LIKE_COMMENT, { id: commentId });
  await author.run("mutation ($id: ID!) { deleteArticle(id: $id) }", { id });
  await work(site);
  for (const table of ["article_like", "article_count", "article_hour", "comment_count"]) {
    expect(await rowsOf(table, "article_id", id)).toBe(0);
  }
  expect(await rowsOf("comment_like", "comment_id", commentId)).toBe(0);
});

it.each(["KEEP_POSTS", "DELETE_POSTS"])(
  "takes back a user's likes when their account is deleted with %s",
  async (mode) => {
    const [author, leaver] = await members(site, 2);
    const id = await author.post();
    const commentId = await author.comment(id);
    await Promise.all([author.like(id), leaver.like(id), leaver.run(LIKE_COMMENT, { id: commentId })]);
    await leaver.run(`mutation { deleteAccount(mode: ${mode}) }`);
    expect(
      await site.guest().run(`{ article(id: "${id}") { likeCount } comment(id: "${commentId}") { likeCount } }`),
    ).toEqual({
      article: { likeCount: 1 },
      comment: { likeCount: 0 },
    });
    expect(await domainOf(site, "like").check()).toEqual([]);
  },
);

it("adds likes made here to imported ones, which a recount keeps", async () => {
  const [{ id }] = await importArticles(site, "general", [{ likes: 7 }]);
  const reader = await site.member();
  expect(await reader.run(LIKE, { id })).toMatchObject({ setArticleLike: { likeCount: 8 } });
  await site.db.query("UPDATE likes.article_count SET count = 0 WHERE article_id = $1", [id]);
  await domainOf(site, "like").rebuild(() => {});
  expect(await reader.run(LIKE, { id, liked: false })).toMatchObject({ setArticleLike: { likeCount: 7 } });
});

it("takes a like beyond the largest Int", async () => {
  const [{ id }] = await importArticles(site, "general", [{ likes: 2 ** 31 - 1 }]);
  expect(await (await site.member()).run(LIKE, { id })).toEqual({
    setArticleLike: { likeCount: 2 ** 31 - 1, viewerHasLiked: true },
  });
});

it.each([
  ["a rebuild", () => domainOf(site, "like").rebuild(() => {})],
  ["the schedule", () => runSchedule(site, "reconcile-likes")],
])("reports wrong, missing and wrongly dated counters, which %s repairs", async (_, repair) => {
  const reader = await site.member();
  const [wrong, missing, misdated] = [await reader.post(), await reader.post(), await reader.post()];
  const commentId = await reader.comment(wrong);
  await Promise.all([wrong, missing, misdated].map((id) => reader.like(id)));
  await reader.run(LIKE_COMMENT, { id: commentId });
  await site.db.query("UPDATE likes.article_count SET count = 9 WHERE article_id = $1", [wrong]);
  await site.db.query("DELETE FROM likes.article_count WHERE article_id = $1", [missing]);
  await site.db.query("UPDATE likes.article_hour SET hour = hour - interval '1 hour' WHERE article_id = $1", [
    misdated,
  ]);
  await site.db.query("DELETE FROM likes.comment_count WHERE comment_id = $1", [commentId]);

  const named = (await domainOf(site, "like").check()).map((line) => /\d+/.exec(line)[0]);
  expect(named.toSorted()).toEqual([wrong, missing, misdated, commentId]);
  await repair();
  expect(await domainOf(site, "like").check()).toEqual([]);
  await expect.poll(() => countersOf(reader, wrong)).toMatchObject({ likeCount: 1 });
});

it("reconciles a large site a stretch at a time", async () => {
  const articles = await importArticles(
    site,
    "general",
    Array.from({ length: 2500 }, () => ({ likes: 1 })),
  );
  await site.db.query("UPDATE likes.article_count SET count = 5 WHERE article_id = $1", [articles.at(-1).id]);
  await runSchedule(site, "reconcile-likes");
  expect(await domainOf(site, "like").check()).toHaveLength(1);
  await runSchedule(site, "reconcile-likes");
  expect(await domainOf(site, "like").check()).toEqual([]);
});
