import { beforeAll, beforeEach, expect, it } from "vitest";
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

/** The fetches of a request that the response cache answered. On a slow machine, that may take a few tries. */
async function fetchesOfHit(ask) {
  for (;;) {
    const { fills } = gateway.counts().responseCache;
    gateway.fetches = [];
    await ask();
    if (gateway.counts().responseCache.fills === fills) return gateway.fetches;
  }
}

it("fetches nothing for a guest's cached page, and once per owner for a member's", async () => {
  const member = (await site.member()).at(gateway);
  const id = await member.post();
  await expect.poll(() => fetchesOfHit(() => gateway.guest.run(SHARED, { id }))).toEqual([]);
  await expect.poll(() => fetchesOfHit(() => gateway.guest.run(MIXED, { id }))).toEqual([]);
  await expect
    .poll(async () => (await fetchesOfHit(() => member.run(MIXED, { id }))).map(({ name }) => name).sort())
    .toEqual(["account", "article", "like"]);
});

it.for(["resume", "cut", "hang"])("never shows an old title under racing edits (Redis: %s)", async (fault) => {
  const [author, reader] = [await site.member(), await site.member()];
  const id = await author.post({ title: "1" });
  redis[fault]();
  using _ = { [Symbol.dispose]: redis.resume };
  // Replies that are late by turns leave old loads in flight across edits.
  let fetches = 0;
  gateway.intercept = async (_fetch, execute) => {
    const result = await execute();
    await site.db.query("SELECT pg_sleep($1)", [(fetches++ % 4) * 0.005]);
    return result;
  };
  let acknowledged = 1;
  const editing = (async () => {
    for (; acknowledged < 16; acknowledged++)
      await retitle(acknowledged % 2 ? author : author.at(gateway), id, acknowledged);
  })();
  const readers = [site.guest(), reader].flatMap((client) => [client, client.at(gateway)]);
  const reading = readers.flatMap((client) =>
    [SHARED, MIXED].map(async (query) => {
      for (let least = 0; least < 16;) {
        least = acknowledged;
        expect(Number((await client.run(query, { id })).article.title)).toBeGreaterThanOrEqual(least);
      }
    }),
  );
  await Promise.all([editing, ...reading]);
});

it("does not hand a later reader the response that a slow fill read before a deletion", async () => {
  const author = await site.member();
  const id = await author.post();
  using hold = holdFetches(gateway, ({ name }) => name === "like");
  const early = gateway.guest.run(SHARED, { id });
  await expect.poll(() => hold.held).toBe(1);
  await author.run("mutation ($id: ID!) { deleteArticle(id: $id) }", { id });
  const { coalesced } = gateway.counts().responseCache;
  const late = gateway.guest.run(SHARED, { id });
  await expect.poll(() => gateway.counts().responseCache.coalesced).toBe(coalesced + 1);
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
  await expect.poll(async () => (await site.guest().run(SHARED, { id })).article.likeCount).toBe(6);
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
    const mutations = gateway.fetches.filter((fetch) => fetch.query.startsWith("mutation"));
    expect(mutations.map(({ name }) => name)).toEqual(["like", "comment", "article", "like"]);
  }
});
