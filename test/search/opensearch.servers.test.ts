import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { startOpenSearch } from "../support/opensearch.ts";
import { startProxy } from "../support/proxy.ts";
import { startSite, useSite } from "../support/site.ts";
import { describeEngine } from "./engine.suite.ts";
import { idsOf, SEARCH } from "./searching.ts";

const env = {};
let server;

beforeAll(async () => {
  server = await startOpenSearch();
  env.OPENSEARCH_URL = server.url;
});
afterAll(() => server?.[Symbol.asyncDispose]());

describe("on OpenSearch", () => {
  describeEngine(useSite({ workers: false, env }));
});

const finder = (site) => async (query) =>
  idsOf((await site.guest().send(SEARCH, { query })).data?.search ?? { nodes: [] });

it.each(["cut", "hang"])("fails alone when its connection is %s, and catches up afterwards", async (fault) => {
  await using proxy = await startProxy(server.url);
  await using site = await startSite({ env: { OPENSEARCH_URL: proxy.url, HOTBOARD_LOG_LEVEL: "silent" } });
  const author = await site.member();
  const before = await author.post({ body: "장애 이전" });
  await expect.poll(() => finder(site)("장애")).toEqual([before]);

  proxy[fault]();
  const during = await author.post({ body: "장애 도중" });
  const { data, errors } = await site
    .guest()
    .send(`{ articles { nodes { id } } search(query: "도중") { approximate } }`);
  expect(data).toEqual({ articles: { nodes: [{ id: during }, { id: before }] }, search: null });
  expect(errors.map(({ extensions }) => extensions.code)).toEqual(["UNAVAILABLE"]);

  proxy.resume();
  await expect.poll(() => finder(site)("도중"), { timeout: 60_000 }).toEqual([during]);
});

it("refills an index that was lost", async () => {
  await using site = await startSite({ env });
  const id = await (await site.member()).post({ body: "되살아난다" });
  await site.drained();
  const deleted = await fetch(`${server.url}/hotboard-${site.hotboard.site.id}-article-index`, { method: "DELETE" });
  expect(deleted.ok).toBe(true);
  await expect.poll(() => finder(site)("되살아난다"), { timeout: 60_000 }).toEqual([id]);
  expect(await site.differences()).toEqual([]);
});
