import { graphsOf, openHotboard, runGateway, runSubgraphs } from "@hotboard/cli";
import { readSettings } from "@hotboard/core";
import { expect, it, vi } from "vitest";
import { openSocket } from "../live/raw-socket.ts";
import { spawnHotboard } from "../support/process.ts";
import { startProxy } from "../support/proxy.ts";
import { useSite } from "../support/site.ts";

const site = useSite();

const ARTICLE = "query ($id: ID!) { article(id: $id) { title likeCount commentCount viewCount } }";
const POST = `mutation { createArticle(input: { board: "general", title: "t", body: "" }) { title } }`;

async function gatewayBehind(setting, more = {}) {
  const link = site.stack.use(await startProxy(site.env[setting]));
  return { link, gateway: await site.addGateway({ [setting]: link.url, ...more }) };
}

it.each(["cut", "hang"])("reads, writes and limits while connections to Redis %s", async (fault) => {
  const { link, gateway } = await gatewayBehind("REDIS_URL", { HOTBOARD_RATE_LIMITS: "on" });
  const member = (await site.member()).at(gateway);
  link[fault]();

  const id = await member.post({ title: "Without Redis" });
  await member.comment(id);
  await member.like(id);
  const article = { title: "Without Redis", likeCount: 1, commentCount: 1, viewCount: 0 };
  expect(await member.run(ARTICLE, { id })).toEqual({ article });
  await expect(member.view(id)).rejects.toThrow("UNAVAILABLE");
  const posts = await Promise.all(Array.from({ length: 50 }, () => member.send(POST)));
  expect(posts.map(({ errors }) => errors?.[0].extensions.code)).toContain("RATE_LIMITED");

  // The workers find the events although this gateway's calls never reached them.
  await site.drained();
  link.resume();
  await vi.waitFor(() => member.view(id), 20_000);
});

it("still coalesces reads without Redis", async () => {
  const id = await (await site.member()).post();
  const { link, gateway } = await gatewayBehind("REDIS_URL");
  link.cut();
  using queries = vi.spyOn(gateway.hotboard.db, "query");
  await Promise.all(Array.from({ length: 200 }, () => site.guest().at(gateway).run(ARTICLE, { id })));
  expect(queries.mock.calls.length).toSatisfy((count) => count > 0 && count < 40);
});

it.each(["cut", "hang"])("answers UNAVAILABLE while connections to PostgreSQL %s, and recovers", async (fault) => {
  const { link, gateway } = await gatewayBehind("DATABASE_URL");
  const member = (await site.member()).at(gateway);
  const id = await member.post();
  using socket = await openSocket(member);
  const likes = () => socket.payloads("a").map(({ data }) => data.article.likeCount);
  socket.start("a", "subscription ($id: ID!) { article(id: $id) { likeCount } }", { id });
  await expect.poll(likes).toEqual([0]);

  link[fault]();
  await member.at(site).like(id);
  expect(await member.failure(ARTICLE, { id })).toMatchObject({ code: "UNAVAILABLE" });
  link.resume();
  await expect.poll(likes).toEqual([0, 1]);
});

it("serves and pushes without a counter whose subgraph is down, then fills it in", async () => {
  const id = await (await site.member()).post({ title: "Listed" });
  const link = site.stack.use(await startProxy((await runSubgraphs(site.hotboard, ["like", "view"])).url));
  const env = { ...site.env, HOTBOARD_SUBGRAPH_URLS: new URL(link.url).origin };
  await using hotboard = await openHotboard(readSettings(env));
  const others = [...graphsOf(hotboard).keys()].filter((name) => name !== "like" && name !== "view");
  const guest = site.guest().at(await runGateway(hotboard, others));
  link.cut();

  const partial = { title: "Listed", likeCount: null, commentCount: 0, viewCount: null };
  const { data, errors } = await guest.send(
    "{ articles(first: 1) { nodes { title likeCount commentCount viewCount } } }",
  );
  expect(data.articles.nodes).toEqual([partial]);
  expect(errors[0].extensions.code).toBe("UNAVAILABLE");
  using socket = await openSocket(guest);
  socket.start("a", ARTICLE.replace("query", "subscription"), { id });
  await expect.poll(() => socket.payloads("a").at(-1)?.data).toEqual({ article: partial });

  link.resume();
  const whole = { ...partial, likeCount: 0, viewCount: 0 };
  await expect.poll(() => socket.payloads("a").at(-1)).toEqual({ data: { article: whole } });
});

it.each(["cut", "hang"])("finishes its writes and exits at SIGTERM while connections to Redis %s", async (fault) => {
  await using link = await startProxy(site.env.REDIS_URL);
  await using server = spawnHotboard(["start"], { ...site.env, REDIS_URL: link.url });
  const member = (await site.member()).at({ url: await server.ready() });
  const [id, other] = [await member.post(), await member.post()];
  using socket = await openSocket(member);
  link[fault]();

  // The lock keeps both writes in flight until the server has stopped listening.
  const writing = await site.db.transaction(async (tx) => {
    await tx.query("SELECT FROM article.article WHERE id = $1 FOR UPDATE", [id]);
    // Each request's first field shows that it has arrived.
    const arrive = `arrive: createComment(input: { articleId: "${other}", body: "Here." }) { id }`;
    const comment = member.run(
      `mutation { ${arrive} createComment(input: { articleId: "${id}", body: "Hi." }) { id } }`,
    );
    socket.start(
      "a",
      `mutation ($id: ID!) { ${arrive} updateArticle(id: $id, input: { title: "Edited", expectedVersion: 1 }) { title } }`,
      { id },
    );
    await expect
      .poll(() => site.db.query("SELECT FROM comment.comment WHERE article_id = $1", [other]))
      .toHaveLength(2);
    server.child.kill("SIGTERM");
    await expect
      .poll(() =>
        member.fetch("/healthz").then(
          ({ ok }) => ok,
          () => false,
        ),
      )
      .toBe(false);
    return { comment };
  });
  expect((await writing.comment).createComment.id).toMatch(/^\d+$/);
  expect(await socket.closed).toBe(1001);
  expect(socket.payloads("a")).toEqual([{ data: { arrive: expect.anything(), updateArticle: { title: "Edited" } } }]);
  expect((await server.ended).code).toBe(0);
});
