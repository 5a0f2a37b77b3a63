import { hash } from "node:crypto";
import { forbidden, limits } from "@hotboard/core";
import { beforeAll, beforeEach, expect, it } from "vitest";
import { startProxy } from "../support/proxy.ts";
import { useSite } from "../support/site.ts";
import { addWatchedGateway, get, holdFetches, post, refusal, sendRaw } from "./rig.ts";

const site = useSite({ workers: false });
const BOARDS = "{ boards { slug } }";
const route = (path, handle) => ({ method: "GET", path, handle });
const routes = [
  route(/^\/who$/, async ({ response, caller }) => Boolean(response.end(JSON.stringify(caller)))),
  route(/^\/forbidden$/, () => Promise.reject(forbidden("Not you."))),
  route(/^\/broken$/, () => Promise.reject(new Error("SELECT secret FROM 10.0.0.7"))),
];
let gateway;

beforeAll(async () => {
  const env = {
    HOTBOARD_CORS_ORIGINS: "https://app.example",
    HOTBOARD_TRUSTED_PROXIES: "127.0.0.1, 10.0.0.0/8",
    HOTBOARD_LOG_LEVEL: "silent",
  };
  gateway = await addWatchedGateway(site, env, routes);
});
beforeEach(() => gateway.reset());

const who = async (client, headers = {}) => (await client.fetch("/who", { headers })).json();

it.for([
  ["203.0.113.9", "203.0.113.9"],
  ["198.51.100.1, 203.0.113.9, 10.1.2.3", "203.0.113.9"],
  ["::ffff:203.0.113.9", "203.0.113.9"],
  ["203.0.113.9:5678", "203.0.113.9"],
  ["2001:db8:1:2:aaaa::1", "2001:db8:1:2::/64"],
  ["[2001:DB8:1:2::ffff]:443", "2001:db8:1:2::/64"],
  ["203.0.113.9, nonsense, 10.1.2.3", "10.1.2.3"],
])("takes X-Forwarded-For: %s for %s", async ([forwardedFor, address]) => {
  expect(await who(gateway.guest, { "x-forwarded-for": forwardedFor })).toMatchObject({ address, viewer: null });
});

it("identifies a route's caller, and gives each request an id", async () => {
  const member = (await site.member()).at(gateway);
  expect(await who(member, { "x-request-id": "proxy-1" })).toMatchObject({
    viewer: { id: member.id },
    requestId: "proxy-1",
  });
  const ids = await Promise.all(
    [1, 2].map(async () => (await get(member, { query: BOARDS })).headers.get("x-request-id")),
  );
  expect(new Set(ids.filter(Boolean)).size).toBe(2);
});

it("answers for a route that fails, without the cause of an unexpected failure", async () => {
  expect(await refusal(gateway.guest.fetch("/forbidden"))).toEqual([403, "FORBIDDEN"]);
  expect(await refusal(gateway.guest.fetch("//who/who"))).toEqual([404, "NOT_FOUND"]);
  expect(await (await gateway.guest.fetch("/broken")).json()).toEqual({
    errors: [{ message: "Something went wrong on the server.", extensions: { code: "INTERNAL_SERVER_ERROR" } }],
  });
});

it.for([
  ["https://studio.apollographql.com", true],
  ["https://app.example", true],
  ["https://app.example.evil.example", false],
])("decides CORS for %s, on the API and on routes", async ([origin, allowed]) => {
  const headers = {
    origin,
    "access-control-request-method": "POST",
    "access-control-request-headers": "authorization,content-type",
    "access-control-request-private-network": "true",
  };
  const preflight = await gateway.guest.fetch("/images", { method: "OPTIONS", headers });
  expect(preflight.headers.get("access-control-allow-private-network")).toBe(allowed ? "true" : null);
  expect(preflight.headers.get("access-control-allow-headers")).toBe(allowed ? "authorization,content-type" : null);
  for (const response of [
    preflight,
    await post(gateway.guest, { query: BOARDS }, { origin }),
    await post(gateway.guest, "{", { origin }),
    await gateway.guest.fetch("/who", { headers: { origin } }),
  ]) {
    expect(response.headers.get("access-control-allow-origin")).toBe(allowed ? origin : null);
  }
});

it("runs no mutation that a link or a form could send", async () => {
  const query = 'mutation { signUp(name: "forged", password: "long enough") { token } }';
  expect(await refusal(get(gateway.guest, { query }))).toEqual([405, "BAD_USER_INPUT"]);
  for (const type of [
    "text/plain",
    "application/x-www-form-urlencoded",
    "multipart/form-data",
    "text/plain; application/json",
  ]) {
    expect(await refusal(post(gateway.guest, { query }, { "content-type": type }))).toEqual([415, "BAD_USER_INPUT"]);
  }
  expect(gateway.fetches).toEqual([]);
});

it("refuses batches, bytes that are not UTF-8, subscriptions and bad tokens", async () => {
  const { guest } = gateway;
  expect(await refusal(post(guest, [{ query: BOARDS }]))).toEqual([400, "BAD_USER_INPUT"]);
  const latin1 = Buffer.from('{"query":"{ board(slug: \\"é\\") { id } }"}', "latin1");
  expect(await refusal(post(guest, latin1))).toEqual([400, "BAD_USER_INPUT"]);
  expect((await guest.failure('subscription { article(id: "1") { id } }')).message).toContain("WebSocket");
  for (const authorization of ["Bearer unknown", "Bearer", "a-bare-token"]) {
    expect(await refusal(post(guest, { query: BOARDS }, { authorization }))).toEqual([401, "UNAUTHENTICATED"]);
  }
});

it("refuses a body past the limit, declared or not, and takes one at the limit", async () => {
  const body = (length) => JSON.stringify({ query: BOARDS }).padEnd(length);
  expect((await post(gateway.guest, body(limits.requestBytes))).status).toBe(200);
  expect(await refusal(post(gateway.guest, body(limits.requestBytes + 1)))).toEqual([413, "LIMIT_EXCEEDED"]);
  const streamed = gateway.guest.fetch("/graphql", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: new Blob([body(3 * limits.requestBytes)]).stream(),
    duplex: "half",
  });
  expect(await refusal(streamed)).toEqual([413, "LIMIT_EXCEEDED"]);
});

it("hangs up on headers and on a body that never finish", async () => {
  const head = "POST /graphql HTTP/1.1\r\nhost: x\r\ncontent-type: application/json\r\ncontent-length: 100\r\n";
  const [headers, body] = await Promise.all([sendRaw(gateway, head), sendRaw(gateway, `${head}\r\n{`)]);
  expect(headers).toMatch(/^HTTP\/1.1 408/);
  expect(body).toMatch(/^HTTP\/1.1 408[^]*LIMIT_EXCEEDED/);
});

it("serves the sandbox to a browser, with its telemetry off", async () => {
  const page = await (await gateway.guest.fetch("/graphql", { headers: { accept: "text/html,*/*;q=0.8" } })).text();
  expect(page).toContain("EmbeddedSandbox");
  expect(page).toContain('"runTelemetry":false');
});

it("learns a persisted query, serves it by GET, and answers 304 until it changes", async () => {
  const author = await site.member();
  const variables = { id: await author.post({ title: "First" }) };
  const query = "query ($id: ID!) { article(id: $id) { title } }";
  const extensions = { persistedQuery: { version: 1, sha256Hash: hash("sha256", query) } };
  const ask = (params, headers = {}) => get(gateway.guest, { extensions, variables, ...params }, headers);

  const unknown = await ask({});
  expect(unknown.headers.get("cache-control")).toBe("no-store");
  expect(await refusal(unknown)).toEqual([200, "PERSISTED_QUERY_NOT_FOUND"]);
  expect(await refusal(ask({ query: BOARDS }))).toEqual([400, "BAD_USER_INPUT"]);
  await ask({ query });
  const first = await ask({});
  expect(await first.json()).toEqual({ data: { article: { title: "First" } } });
  const revalidate = () => ask({}, { "if-none-match": first.headers.get("etag") });
  expect((await revalidate()).status).toBe(304);
  await author.run(
    'mutation ($id: ID!) { updateArticle(id: $id, input: { title: "Second", expectedVersion: 1 }) { id } }',
    variables,
  );
  expect(await (await revalidate()).json()).toEqual({ data: { article: { title: "Second" } } });
});

it("lets a CDN keep only a guest's complete, shared answer", async () => {
  const cacheControl = async (client, query) => (await get(client, { query })).headers.get("cache-control");
  const shared = await get(gateway.guest, { query: BOARDS });
  expect(shared.headers.get("cache-control")).toBe("public, no-cache");
  expect(shared.headers.get("vary")).toBe("accept, authorization, origin");
  expect(await cacheControl(gateway.guest, "{ boards { viewerCanPost } }")).toBe("private, no-cache");
  expect(await cacheControl((await site.member()).at(gateway), BOARDS)).toBe("private, no-cache");
  expect(await cacheControl(gateway.guest, '{ article(id: "x") { id } }')).toBe("no-store");
});

it("follows its settings for CDNs and proxies, and is ready only with PostgreSQL", async () => {
  await using postgres = await startProxy(site.env.DATABASE_URL);
  const env = { HOTBOARD_CDN_MAX_AGE: "5s", HOTBOARD_TRUSTED_PROXIES: "none", DATABASE_URL: postgres.url };
  const { guest, hotboard } = await addWatchedGateway(site, { ...env, HOTBOARD_LOG_LEVEL: "silent" }, routes);
  await using _ = hotboard;
  expect((await get(guest, { query: BOARDS })).headers.get("cache-control")).toBe(
    "public, max-age=0, s-maxage=5, stale-while-revalidate=5",
  );
  const caller = await who(guest, { "x-forwarded-for": "203.0.113.9", "x-request-id": "mine" });
  expect(caller).toMatchObject({ address: "127.0.0.1", requestId: expect.not.stringMatching("mine") });

  const health = () => Promise.all(["/healthz", "/readyz"].map(async (path) => (await guest.fetch(path)).status));
  expect(await health()).toEqual([200, 200]);
  postgres.cut();
  expect(await health()).toEqual([200, 503]);
  expect(await refusal(get(guest, { query: BOARDS }))).toEqual([503, "UNAVAILABLE"]);
  postgres.resume();
  await expect.poll(health).toEqual([200, 200]);
});

it("finishes the requests in flight when it stops", async () => {
  using hold = holdFetches(gateway);
  const inFlight = gateway.guest.run("{ boards { last: slug } }");
  await expect.poll(() => hold.held).toBe(1);
  const stopped = gateway.stop();
  await expect
    .poll(() =>
      gateway.guest.fetch("/readyz").then(
        ({ ok }) => ok,
        () => false,
      ),
    )
    .toBe(false);
  hold.release();
  expect(await inFlight).toEqual({ boards: [{ last: "general" }] });
  await stopped;
});

it("takes a proxy's Basic credentials for no credentials at all", async () => {
  const response = await post(site.guest(), { query: "{ me { id } }" }, { authorization: "Basic dXNlcjpwYXNz" });
  expect([response.status, await response.json()]).toEqual([200, { data: { me: null } }]);
});

it("answers a request that offers to upgrade to HTTP/2, as curl and Java do", async () => {
  const body = JSON.stringify({ query: "{ __typename }" });
  const head = [
    "POST /graphql HTTP/1.1",
    "Host: localhost",
    "Connection: Upgrade, HTTP2-Settings, close",
    "Upgrade: h2c",
    "HTTP2-Settings: AAMAAABkAAQCAAAAAAIAAAAA",
    "Content-Type: application/json",
    `Content-Length: ${body.length}`,
  ];
  const reply = await sendRaw(site, `${head.join("\r\n")}\r\n\r\n${body}`);
  expect(reply).toMatch(/^HTTP\/1.1 200 .*\{"data":\{"__typename":"Query"\}\}$/s);
});

it("asks for an unknown persisted query with status 200, in either media type", async () => {
  const extensions = { persistedQuery: { version: 1, sha256Hash: "0".repeat(64) } };
  for (const accept of ["application/json", "application/graphql-response+json"]) {
    expect(await refusal(post(site.guest(), { extensions }, { accept }))).toEqual([200, "PERSISTED_QUERY_NOT_FOUND"]);
  }
});
