import { limits } from "@hotboard/core";
import { bucketAllowances, lanes } from "@hotboard/gateway";
import { getIntrospectionQuery } from "graphql";
import { beforeAll, beforeEach, expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { addWatchedGateway, holdFetches, post, refusal, times } from "./rig.ts";

const site = useSite({ workers: false, env: { HOTBOARD_RATE_LIMITS: "on" } });
let gateway;
beforeAll(async () => void (gateway = await addWatchedGateway(site, { HOTBOARD_RATE_LIMITS: "off" })));
beforeEach(() => gateway.reset());

const repeat = (count, make) => times(count, make).join(" ");
const doubling = (type, leaf) =>
  `${repeat(60, (i) => `fragment F${i} on ${type} { ...F${i + 1} ...F${i + 1} }`)} fragment F60 on ${type} { ${leaf} }`;
const ARTICLE = "id title body bodyHtml excerpt version pinned locked createdAt editedAt likeCount viewCount";

it.for([
  ["tokens", `{ ${"a ".repeat(400_000)} }`],
  ["depth", `{ article(id: 1) { ${"older { ".repeat(30)} id ${"}".repeat(30)} } }`],
  ["aliases", `{ ${repeat(101, (i) => `a${i}: __typename`)} }`],
  ["directives", `{ article(id: 1) { ${repeat(10, () => ARTICLE.replaceAll(/\w+/g, "$& @skip(if: false)"))} } }`],
  ["selections", `{ ${repeat(90, (i) => `a${i}: article(id: 1) { ...A }`)} } fragment A on Article { ${ARTICLE} }`],
  ["repeats", `{ ${"__typename ".repeat(4000)} }`],
  ["repeats", `{ ${repeat(20, () => `board(slug: "${"x".repeat(40_000)}") { id }`)} }`],
  ["repeats|spreads", `{ ...F0 } ${doubling("Query", "__typename")}`],
  ["repeats|spreads", `{ __schema { types { ...F0 } } } ${doubling("__Type", "name")}`],
  ["introspection depth", "{ __schema { types { fields { type { fields { type { fields { name } } } } } } } }"],
  [
    "cost",
    "query ($n: Int! = 1) { articles(first: $n) { nodes { author { articles(first: $n) { nodes { comments(first: $n) { nodes { id } } } } } } } }",
  ],
])("refuses an operation for its %s, before any database call", async ([limit, query]) => {
  const before = gateway.feedReads;
  const member = (await site.member()).at(gateway);
  expect(await member.failure(query, { n: 100 })).toEqual({
    code: "LIMIT_EXCEEDED",
    message: expect.stringMatching(new RegExp(limit)),
  });
  expect([gateway.fetches, gateway.feedReads]).toEqual([[], before]);
});

it.for([
  ["a fragment cycle", "{ ...A } fragment A on Query { ...A }", {}],
  ["an unused fragment that multiplies", `{ __typename } ${doubling("Query", "__typename")}`, {}],
  ["a list nested thousands deep", `{ board(slug: ${"[".repeat(4900)}) { id } }`, {}],
  ["a reserved alias", "{ __proto__: boards { id } }", {}],
  [
    "a reserved variable",
    "query ($representations: ID!) { article(id: $representations) { likeCount } }",
    { representations: "1" },
  ],
  ["a null condition", "query ($a: Boolean = true) { boards @skip(if: $a) { id } }", { a: null }],
  ["a huge bad variable", "query ($n: Int!) { articles(first: $n) { nodes { id } } }", { n: "x".repeat(500_000) }],
  ["two operations", "query A { __typename } query B { __typename }", {}],
  ["federation's own fields", '{ _entities(representations: [{ __typename: "Viewer", id: "1" }]) { __typename } }', {}],
])("gives a short, coded refusal for %s", async ([_, query, variables]) => {
  const { code, message } = await gateway.guest.failure(query, variables);
  expect(code).toMatch(/^(BAD_USER_INPUT|LIMIT_EXCEEDED)$/);
  expect(message.length).toBeLessThan(500);
  expect(gateway.fetches).toEqual([]);
});

it("allows the fullest introspection", async () => {
  const options = {
    specifiedByUrl: true,
    directiveIsRepeatable: true,
    schemaDescription: true,
    inputValueDeprecation: true,
    oneOf: true,
  };
  const { __schema } = await gateway.guest.run(getIntrospectionQuery(options));
  expect(__schema.types.map(({ name }) => name)).toContain("Article");
});

it("answers a bad page size with one error that names it, and runs nothing of its root field", async () => {
  const nested = repeat(90, (i) => `c${i}: comments(first: 0) { nodes { id } }`);
  expect(await gateway.guest.send(`{ articles(first: 100) { nodes { ${nested} } } __typename }`)).toEqual({
    data: { articles: null, __typename: "Query" },
    errors: [
      {
        message: expect.stringContaining("received 0"),
        path: ["articles"],
        extensions: expect.objectContaining({ field: "first" }),
      },
    ],
  });
  expect(await gateway.guest.failure("{ articles(first: 1000000) { nodes { id } } }")).toMatchObject({
    code: "LIMIT_EXCEEDED",
    field: "first",
  });
  expect(gateway.fetches).toEqual([]);
});

it("lists at most 100 errors", async () => {
  const author = (await site.member()).at(gateway);
  await Promise.all(times(3, () => author.post()));
  const nested = repeat(90, (i) => `c${i}: comments(after: "no cursor") { nodes { id } }`);
  const { data, errors } = await author.send(`{ articles(first: 3) { nodes { ${nested} } } }`);
  expect([data.articles.nodes.length, errors.length]).toEqual([3, limits.errors]);
});

it.for([
  ["letters", "x", 7, ""],
  ["Hangul", "가", 3, ""],
  ["control characters", "\u0001x", 3, ""],
  ["Hangul, beside an error", "가", 3, 'comments(after: "no cursor") { nodes { id } }'],
])("refuses a response that aliases have made huge, by its real bytes: %s", async ([_, text, count, more]) => {
  const author = (await site.member()).at(gateway);
  await Promise.all(times(count, () => author.post({ body: text.repeat(100_000 / text.length) })));
  const query = (size) => `{ articles(first: ${size}) { nodes { ${more} ${repeat(99, (i) => `a${i}: body`)} } } }`;
  expect(await author.failure(query(count))).toEqual({
    code: "LIMIT_EXCEEDED",
    message: expect.stringContaining(`${limits.responseBytes / 2 ** 20} MiB`),
  });
  expect((await author.send(query(1))).data.articles.nodes[0].a98).toBe(text.repeat(100_000 / text.length));
});

it("counts each mutation field against its user, on every gateway", async () => {
  const [spammer, neighbour] = [await site.member(), await site.member()];
  const other = await site.addGateway();
  const posts = (count) =>
    `mutation { ${repeat(count, (i) => `a${i}: createArticle(input: { board: "general", title: "t", body: "" }) { id }`)} }`;
  await spammer.run(posts(bucketAllowances.post.perUser));
  const response = await post(spammer.at(other), { query: posts(1) });
  expect(Number(response.headers.get("retry-after"))).toBeGreaterThan(0);
  expect(await refusal(response)).toEqual([429, "RATE_LIMITED"]);
  expect(await neighbour.post()).toMatch(/^\d+$/);
});

it("limits clients behind two trusted proxies separately, and an IPv6 /64 as one", async () => {
  const claims = (count) =>
    `mutation { ${repeat(count, (i) => `a${i}: claimAccount(code: "a", password: "b") { token }`)} }`;
  const status = async (forwardedFor, count) => (await post(site.guest(forwardedFor), { query: claims(count) })).status;
  expect(await status("2001:db8::1, 127.0.0.1", bucketAllowances.signIn.perAddress + 1)).toBe(429);
  expect(await status("203.0.113.1, 2001:db8::2, 127.0.0.1", 1)).toBe(429);
  expect(await status("2001:db8:0:1::1, 127.0.0.1", 1)).toBe(200);
});

it("sheds uncached reads that wait too long, while writes and reads that need no work of their own go on", async () => {
  const { running } = lanes.reads;
  const author = (await site.member()).at(gateway);
  const ask = (id) => post(gateway.guest, { query: "query ($id: ID!) { article(id: $id) { id } }", variables: { id } });
  await ask(9001);
  using hold = holdFetches(gateway, (fetch) => fetch.query.includes("article(id"));
  const { coalesced } = gateway.counts().fragments;
  const accepted = times(running, (i) => ask(i + 1));
  await expect.poll(() => hold.held).toBe(running);

  const refused = await ask(9000);
  expect(refused.headers.get("retry-after")).toBe("1");
  expect(await refusal(refused)).toEqual([503, "UNAVAILABLE"]);
  expect((await ask(9001)).status).toBe(200);
  accepted.push(ask(1));
  await expect.poll(() => gateway.counts().fragments.coalesced - coalesced).toBe(1);
  expect(await author.post()).toMatch(/^\d+$/);
  hold.release();
  expect(new Set((await Promise.all(accepted)).map(({ status }) => status))).toEqual(new Set([200]));
});

it("takes a burst of 2,000 likes while their commits are slow", async () => {
  const member = (await site.member()).at(gateway);
  const id = await member.post();
  using hold = holdFetches(gateway, (fetch) => fetch.mutates);
  const likes = Promise.all(times(2000, () => member.like(id)));
  await expect.poll(() => hold.held).toBe(lanes.writes.running);
  hold.release();
  expect(await likes).toHaveLength(2000);
});
