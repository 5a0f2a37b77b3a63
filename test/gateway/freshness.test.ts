import { beforeAll, beforeEach, expect, it } from "vitest";
import { openTransaction } from "../support/database.ts";
import { startProxy } from "../support/proxy.ts";
import { useSite } from "../support/site.ts";
import { addWatchedGateway, holdFetches, times } from "./rig.ts";

const site = useSite({ workers: false });
let gateway, redis;
beforeAll(async () => {
  redis = site.stack.use(await startProxy(site.env.REDIS_URL));
  gateway = await addWatchedGateway(site, { REDIS_URL: redis.url, HOTBOARD_LOG_LEVEL: "silent" });
});
beforeEach(() => gateway.reset());

const SHARED = "query ($id: ID!) { article(id: $id) { title likeCount } }";
const MIXED = "query ($id: ID!) { article(id: $id) { title likeCount viewerHasLiked viewerCanEdit } me { id } }";
const retitle = (author, id, version) =>
  author.run("mutation ($id: ID!, $input: UpdateArticleInput!) { updateArticle(id: $id, input: $input) { id } }", {
    id,
    input: { title: String(version + 1), expectedVersion: version },
  });

async function fetchesOf(ask) {
  gateway.fetches = [];
  await ask();
  return gateway.fetches.map(({ name }) => name).sort();
}

it("fetches nothing for a guest's cached page, a member's own scalars for theirs, and a count alone after a like", async () => {
  const member = (await site.member()).at(gateway);
  const id = await member.post();
  for (const client of [gateway.guest, member]) for (const query of [SHARED, MIXED]) await client.run(query, { id });
  expect(await fetchesOf(() => gateway.guest.run(SHARED, { id }))).toEqual([]);
  expect(await fetchesOf(() => gateway.guest.run(MIXED, { id }))).toEqual([]);
  expect(await fetchesOf(() => member.run(MIXED, { id }))).toEqual(["article", "like"]);
  await member.like(id);
  await member.post();
  expect(await fetchesOf(() => gateway.guest.run(MIXED, { id }))).toEqual(["like"]);
});

it("keeps an article when a new one is posted, and its root field when another operation asks for the same", async () => {
  const author = await site.member();
  const [, id] = [await author.post(), await author.post(), await author.post()];
  const article = "article(id: $id) { title newer { id } older { id } }";
  await gateway.guest.run(`query ($id: ID!) { ${article} }`, { id });
  await author.post();
  expect(
    await fetchesOf(() => gateway.guest.run(`query Other($id: ID!) { __typename post: ${article} }`, { id })),
  ).toEqual([]);
});

const THREAD = `query ($id: ID!, $name: String!) {
  article(id: $id) { title likeCount commentCount comments(first: 100) { nodes { likeCount } } }
  user(name: $name) { articles(first: 100) { nodes { id } } }
  articlePage(board: "general") { totalCount }
}`;

it.for(["resume", "cut", "hang"])("shows every acknowledged write on both gateways (Redis: %s)", async (fault) => {
  const [author, ...fans] = await Promise.all(times(11, () => site.member()));
  const id = await author.post({ title: "1" });
  const commentId = await author.comment(id);
  const { totalCount } = (await author.run(THREAD, { id, name: author.name })).articlePage;
  redis[fault]();
  using _ = { [Symbol.dispose]: redis.resume };
  // It keeps every later transaction above the oldest one that is open.
  await using open = await openTransaction(site.env.DATABASE_URL);
  await open.query("UPDATE account.user SET bio = 'Never committed.' WHERE id = $1", [(await site.member()).id]);
  // Replies that are late by turns leave old loads in flight across writes.
  let fetches = 0;
  gateway.intercept = async (_fetch, execute) => {
    const result = await execute();
    await site.db.query("SELECT pg_sleep($1)", [(fetches++ % 4) * 0.005]);
    return result;
  };

  const acknowledged = { edits: 0, likes: 0, commentLikes: 0, comments: 0, posts: 0 };
  const writes = {
    edits: (_fan, i) => retitle(i % 2 ? author : author.at(gateway), id, i + 1),
    likes: (fan) => fan.like(id),
    commentLikes: (fan) =>
      fan.run("mutation ($id: ID!) { setCommentLike(id: $id, liked: true) { id } }", { id: commentId }),
    comments: (fan) => fan.comment(id),
    posts: (_fan, i) => (i % 2 ? author : author.at(gateway)).post(),
  };
  const writing = Object.entries(writes).map(async ([kind, write]) => {
    for (const [i, fan] of fans.entries()) {
      await write(i % 2 ? fan : fan.at(gateway), i);
      acknowledged[kind]++;
    }
  });
  const readers = [site.guest(), fans[0]].flatMap((client) => [client, client.at(gateway)]);
  const reading = readers.map(async (client) => {
    for (let least = {}; Object.values(least).filter((count) => count === fans.length).length < 5;) {
      least = { ...acknowledged };
      const { article, user, articlePage } = await client.run(THREAD, { id, name: author.name });
      const seen = [
        ["edits", article.title - 1],
        ["likes", article.likeCount],
        ["commentLikes", article.comments.nodes[0].likeCount],
        ["comments", article.commentCount - 1],
        ["comments", article.comments.nodes.length - 1],
        ["posts", user.articles.nodes.length - 1],
        ["posts", articlePage.totalCount - totalCount],
      ];
      expect(seen.filter(([kind, count]) => count < least[kind])).toEqual([]);
    }
  });
  await Promise.all([...writing, ...reading]);
});

it("shows neighbours that a post, a removal, a restoration and a move have changed", async () => {
  const admin = await site.member({ role: "ADMIN" });
  await admin.run('mutation { createBoard(slug: "near", name: "Near") { id } }');
  const [a, away, b] = [await admin.post({ board: "near" }), await admin.post(), await admin.post({ board: "near" })];
  const newer = async (id) =>
    (await gateway.guest.run("query ($id: ID!) { article(id: $id) { newer { id } } }", { id })).article.newer?.id;
  const setRemoved = (id, removed) =>
    admin.run(`mutation { setArticleRemoved(id: "${id}", removed: ${removed}, reason: "Why") }`);
  expect([await newer(a), await newer(b)]).toEqual([b, undefined]);
  const c = await admin.post({ board: "near" });
  expect([await newer(a), await newer(b)]).toEqual([b, c]);
  await setRemoved(b, true);
  expect(await newer(a)).toBe(c);
  await setRemoved(b, false);
  expect(await newer(a)).toBe(b);
  await admin.run(`mutation { moveArticle(id: "${away}", board: "near") { id } }`);
  expect(await newer(a)).toBe(away);
});

it("knows a member's likes beyond the newest that it keeps", async () => {
  const member = (await site.member()).at(gateway);
  const [liked, unliked] = [await member.post(), await member.post()];
  await member.like(liked);
  await site.db.query(
    "INSERT INTO likes.article_like (user_id, article_id) SELECT $1, $2::bigint + n FROM generate_series(1, 300) n",
    [member.id, unliked],
  );
  const hasLiked = async (id) => (await member.run(MIXED, { id })).article.viewerHasLiked;
  expect([await hasLiked(liked), await hasLiked(unliked)]).toEqual([true, false]);
});

it("does not hand a later reader the response that a slow fill read before a deletion", async () => {
  const author = await site.member();
  const id = await author.post();
  using hold = holdFetches(gateway, ({ name }) => name === "article");
  const early = gateway.guest.run(SHARED, { id });
  await expect.poll(() => hold.held).toBe(1);
  await author.run("mutation ($id: ID!) { deleteArticle(id: $id) }", { id });
  const { coalesced } = gateway.counts().fragments;
  const late = gateway.guest.run(SHARED, { id });
  await expect.poll(() => gateway.counts().fragments.coalesced).toBe(coalesced + 1);
  hold.release();
  expect((await early).article).not.toBeNull();
  expect([await late, await gateway.guest.run(SHARED, { id })]).toEqual([{ article: null }, { article: null }]);
});

it("shows members their own writes at once, and nothing of each other's, through one cached page", async () => {
  const members = (await Promise.all(times(6, () => site.member()))).map((member) => member.at(gateway));
  const id = await members[0].post();
  for (const [i, member] of members.entries()) {
    await member.run(MIXED, { id });
    await member.like(id);
    expect((await member.run(SHARED, { id })).article.likeCount).toBe(i + 1);
    expect((await member.run(MIXED, { id })).article.likeCount).toBe(i + 1);
    const seen = await Promise.all([...members, gateway.guest].map((client) => client.run(MIXED, { id })));
    expect(seen.map(({ article, me }) => [article.viewerHasLiked, article.viewerCanEdit, me?.id])).toEqual([
      ...members.map((other, j) => [j <= i, j === 0, other.id]),
      [false, false, undefined],
    ]);
  }
  expect((await site.guest().run(SHARED, { id })).article.likeCount).toBe(6);
});

it("shows a guest the account that they have just made", async () => {
  const guest = site.guest();
  const query = '{ user(name: "newcomer") { name } }';
  await guest.run("{ __typename }");
  expect(await guest.run(query)).toEqual({ user: null });
  guest.token = (
    await guest.run('mutation { signUp(name: "newcomer", password: "long enough") { token } }')
  ).signUp.token;
  expect(await guest.run(query)).toEqual({ user: { name: "newcomer" } });
});

it("answers with null and a coded error for a subgraph that is down, and does not cache that", async () => {
  const member = (await site.member()).at(gateway);
  const id = await member.post({ title: "Still here" });
  const refused = Object.assign(new Error("connect ECONNREFUSED 10.0.0.7:4001"), { code: "ECONNREFUSED" });
  gateway.intercept = ({ name }, execute) => (name === "like" ? Promise.reject(refused) : execute());
  const errors = [{ message: expect.not.stringContaining("10.0.0.7"), extensions: { code: "UNAVAILABLE" } }];
  const article = { title: "Still here", likeCount: null };
  expect(await member.send(SHARED, { id })).toEqual({ data: { article }, errors });
  expect(await member.send(MIXED, { id })).toEqual({
    data: { article: { ...article, viewerHasLiked: null, viewerCanEdit: true }, me: { id: member.id } },
    errors,
  });
  gateway.reset();
  for (const query of [SHARED, MIXED]) expect((await member.run(query, { id })).article.likeCount).toBe(0);
});

it("does not cache a null that stands for a missing entity", async () => {
  const id = await (await site.member({ name: "vanishing" })).post();
  const query = "query ($id: ID!) { article(id: $id) { author { name } } }";
  gateway.intercept = async ({ name }, execute) => (name === "account" ? { data: { _entities: [null] } } : execute());
  for (const _ of [1, 2]) {
    expect(await gateway.guest.send(query, { id })).toEqual({
      data: { article: { author: null } },
      extensions: { valueCompletion: [{ message: expect.any(String), path: ["article", "author", "name"] }] },
    });
  }
  gateway.reset();
  expect(await gateway.guest.run(query, { id })).toEqual({ article: { author: { name: "vanishing" } } });
});

it("runs each mutation once, in order, when a later part of the operation fails", async () => {
  const member = (await site.member()).at(gateway);
  const id = await member.post();
  const query = `mutation ($id: ID!) {
    a: setArticleLike(id: $id, liked: true) { title likeCount }
    b: createComment(input: { articleId: $id, body: "Once." }) { author { name } }
    c: deleteArticle(id: "1")
    d: setArticleLike(id: $id, liked: false) { title likeCount }
  }`;
  for (const _ of [1, 2, 3]) {
    gateway.reset();
    expect(await member.send(query, { id })).toMatchObject({
      data: { a: { likeCount: 1 }, b: { author: { name: member.name } }, c: null, d: { likeCount: 0 } },
      errors: [{ path: ["c"], extensions: { code: "NOT_FOUND" } }],
    });
    const mutations = gateway.fetches.filter((fetch) => fetch.mutates);
    expect(mutations.map(({ name }) => name)).toEqual(["like", "comment", "article", "like"]);
  }
});
