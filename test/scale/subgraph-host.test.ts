import { openHotboard, runGateway, runSubgraphs } from "@hotboard/cli";
import { readSettings } from "@hotboard/core";
import { expect, it } from "vitest";
import { startProxy } from "../support/proxy.ts";
import { useSite } from "../support/site.ts";

const site = useSite();

const open = (env = {}) => openHotboard(readSettings({ ...site.env, ...env }));

async function post(url, body, headers = {}) {
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify(body),
  });
  return { status: response.status, ...(await response.json()) };
}

function claimToBe({ id }) {
  const viewer = { id, role: "ADMIN", banned: false, sessionId: "x", expiresAt: Date.now() + 60_000 };
  return { hotboard: { caller: { viewer, address: "", userAgent: "", requestId: "" }, n: 0, maxAgeMs: null } };
}

it("believes an identity only with the secret, and otherwise checks the token itself", async () => {
  await using hotboard = await open();
  const { url } = await runSubgraphs(hotboard);
  const member = await site.member();
  const forged = { query: "{ me { id } }", extensions: claimToBe(member) };

  expect(await post(`${url}/account`, forged)).toEqual({ status: 200, data: { me: null } });
  expect(await post(`${url}/account`, forged, { "x-hotboard-key": "a guess" })).toEqual({ status: 403 });
  expect(await post(`${url}/account`, forged, { authorization: `Bearer ${member.token}` })).toEqual({
    status: 200,
    data: { me: { id: member.id } },
  });
  expect((await post(`${url}/account`, { query: "{ nope }" })).errors[0].extensions.code).toBe("BAD_USER_INPUT");

  await using edge = await open({ HOTBOARD_SUBGRAPH_URLS: url });
  const gateway = await runGateway(edge, []);
  expect(await post(`${gateway.url}/graphql`, forged, { "x-hotboard-key": "a guess" })).toEqual({
    status: 200,
    data: { me: null },
  });
});

it.each(["cut", "hang"])("answers with the rest of a page when one subgraph's connections %s", async (fault) => {
  await using hotboard = await open();
  const { url } = await runSubgraphs(hotboard);
  await using network = await startProxy(url);
  await using edge = await open({ HOTBOARD_SUBGRAPH_URLS: `${url} like=${network.url}` });
  const author = (await site.member()).at(await runGateway(edge, []));
  const id = await author.post({ title: "Still here" });
  const query = "query ($id: ID!) { article(id: $id) { title commentCount likeCount } }";

  network[fault]();
  const { data, errors } = await author.send(query, { id });
  expect(data).toEqual({ article: { title: "Still here", commentCount: 0, likeCount: null } });
  expect(errors.map(({ extensions }) => extensions.code)).toEqual(["UNAVAILABLE"]);
  expect(JSON.stringify(errors)).not.toContain("127.0.0.1");

  network.resume();
  await expect.poll(() => author.run(query, { id })).toMatchObject({ article: { likeCount: 0 } });
});

it("keeps other subgraphs and the outbox moving while the article subgraph is saturated", async () => {
  await using articles = await open();
  await using rest = await open();
  const urls = `${(await runSubgraphs(rest)).url} article=${(await runSubgraphs(articles, ["article"])).url}`;
  await using edge = await open({ HOTBOARD_SUBGRAPH_URLS: urls });
  const reader = (await site.member()).at(await runGateway(edge, []));
  const id = await reader.post();

  const held = await Promise.all(
    Array.from({ length: articles.settings.databasePoolSize }, () => articles.db.pool.connect()),
  );
  const stuck = Array.from({ length: 400 }, (_, i) => reader.send(`{ article(id: "${i + 1}") { title } }`));
  try {
    await reader.like(id);
    await reader.comment(id);
    const hot = "{ hotArticles(period: ALL_TIME, first: 1) { points } }";
    await expect.poll(() => reader.run(hot)).toEqual({ hotArticles: [{ points: 30 }] });
  } finally {
    for (const client of held) client.release();
    await Promise.all(stuck);
  }
});
