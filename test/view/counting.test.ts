import { ReadScope } from "@hotboard/core";
import { expect, it } from "vitest";
import { Client } from "../support/client.ts";
import { countersOf, domainOf, hot, importArticles, setRemoved, watchQueries, work } from "../support/counters.ts";
import { useSite } from "../support/site.ts";

const site = useSite({ workers: false });

const VIEW = "mutation ($id: ID!) { recordView(articleId: $id) { counted } }";

const newArticle = async () => (await site.member()).post();
const times = (count, act) => Promise.all(Array.from({ length: count }, (_, i) => act(i)));
const expectViews = (id, viewCount) => expect.poll(() => countersOf(site.guest(), id)).toMatchObject({ viewCount });

it.each(["guest", "member"])("adds 1 for 200 simultaneous views by one %s across two gateways", async (kind) => {
  const id = await newArticle();
  const here = await site[kind]();
  const there = here.at(await site.addGateway());
  const counted = await times(200, (i) => (i % 2 ? here : there).view(id));
  expect(counted.filter(Boolean)).toHaveLength(1);
  await expectViews(id, 1);
});

it("adds 50 for 50 guests, before and after they are written back", async () => {
  const id = await newArticle();
  expect(await times(50, () => site.guest().view(id))).not.toContain(false);
  await expectViews(id, 50);
  await work(site);
  await site.guest().view(id);
  await expectViews(id, 51);
});

it("tells readers apart by account, else by address or IPv6 /64, and for each article", async () => {
  const [id, other] = [await newArticle(), await newArticle()];
  const from = (client, address) => new Client(site.url, { ...client, headers: { "x-forwarded-for": address } });
  const [ann, bob] = [await site.member(), await site.member()];
  const visits = [
    [from(ann, "198.19.0.1"), id, true],
    [from(ann, "198.19.0.2"), id, false],
    [from(bob, "198.19.0.1"), id, true],
    [site.guest("198.19.0.1"), id, true],
    [site.guest("198.19.0.1"), other, true],
    [site.guest("2001:db8:0:1::1"), id, true],
    [site.guest("2001:db8:0:1::2"), id, false],
    [site.guest("2001:db8:0:2::1"), id, true],
  ];
  for (const [reader, article, counted] of visits) expect(await reader.view(article)).toBe(counted);
  const keys = await site.hotboard.redis.client.keys("*:seen:*");
  expect(keys.length).toBeGreaterThanOrEqual(6);
  expect(keys.join()).not.toMatch(new RegExp(`198\\.19|2001:db8|${ann.id}`));
});

it("adds nothing for crawlers or for queries", async () => {
  const id = await newArticle();
  for (const agent of [
    "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)",
    "Mozilla/5.0 (compatible; Yeti/1.1; +https://naver.me/spd)",
    "facebookexternalhit/1.1",
    "curl/8.0.1",
  ]) {
    const crawler = site.guest();
    crawler.headers["user-agent"] = agent;
    expect(await crawler.view(id)).toBe(false);
  }
  await times(5, () => countersOf(site.guest(), id));
  await site.guest().view(id);
  await expectViews(id, 1);
});

it("counts every view when the window is 0, and again once a window has passed", async () => {
  const id = await newArticle();
  const always = site.guest().at(await site.addGateway({ HOTBOARD_VIEW_WINDOW: "0" }));
  expect(await times(3, () => always.view(id))).toEqual([true, true, true]);
  const briefly = site.guest().at(await site.addGateway({ HOTBOARD_VIEW_WINDOW: "1s" }));
  expect((await times(2, () => briefly.view(id))).toSorted()).toEqual([false, true]);
  await expect.poll(() => briefly.view(id)).toBe(true);
  await expectViews(id, 5);
});

it("refuses a view of what is missing or removed, and keeps the count for a restoration", async () => {
  const id = await newArticle();
  const moderator = await site.member({ role: "MODERATOR" });
  await site.guest().view(id);
  await setRemoved(moderator, id, true);
  expect(await site.guest().failure(VIEW, { id })).toMatchObject({ code: "NOT_FOUND", field: "articleId" });
  expect(await site.guest().failure(VIEW, { id: "404" })).toMatchObject({ code: "NOT_FOUND" });
  expect(await site.guest().failure(VIEW, { id: "x" })).toMatchObject({ code: "BAD_USER_INPUT", field: "articleId" });
  await work(site);
  await setRemoved(moderator, id, false);
  await expectViews(id, 1);
});

it("keeps nothing of a deleted article's count, even from views that were waiting", async () => {
  const author = await site.member();
  const id = await author.post();
  await site.guest().view(id);
  await work(site);
  await site.guest().view(id);
  await author.run("mutation ($id: ID!) { deleteArticle(id: $id) }", { id });
  await work(site);
  expect(await site.db.query("SELECT FROM views.article_count WHERE article_id = $1", [id])).toEqual([]);
});

it("shows the largest Int for counts beyond it, and still ranks by the true ones", async () => {
  const [more, fewer] = await importArticles(site, "general", [{ views: 2 ** 33 }, { views: 2 ** 31 - 1 }]);
  await site.guest().view(fewer.id);
  await work(site);
  await expectViews(fewer.id, 2 ** 31 - 1);
  expect(await hot(site.guest(), { first: 2 })).toEqual([
    [more.id, 2 ** 31 - 1],
    [fewer.id, 2 ** 31 - 1],
  ]);
});

it("loads an expired count once for 1,000 simultaneous reads", async () => {
  const id = await newArticle();
  // Below the gateway, whose response cache would absorb the reads first.
  const { graph } = domainOf(site, "view");
  const read = () => graph.resolvers.Article.viewCount({ id }, {}, graph.context({ scope: new ReadScope() }));
  expect(await read()).toBe(0);
  const cachedAt = performance.now();
  await site.guest().view(id);
  await expect.poll(() => performance.now() - cachedAt).toBeGreaterThan(2000);

  using queries = watchQueries(site);
  expect(new Set(await times(1000, read))).toEqual(new Set([1]));
  expect(queries.texts.filter((text) => text.includes("views.article_count"))).toHaveLength(1);
});
