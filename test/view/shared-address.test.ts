import { join } from "node:path";
import { exportSite, restoreSite } from "@hotboard/transfer";
import { expect, it } from "vitest";
import { Client } from "../support/client.ts";
import { countersOf, domainOf, hot, members, work } from "../support/counters.ts";
import { startSite, useSite } from "../support/site.ts";

const site = useSite({ workers: false });

const newArticle = async () => (await site.member()).post();
const names = (count, prefix = "reader") => Array.from({ length: count }, (_, i) => `${prefix}-${i}`);
const pointsOf = async (where, id, period) => new Map(await hot(where.guest(), { period })).get(id);
const expectViews = (where, id, viewCount) =>
  expect.poll(() => countersOf(where.guest(), id)).toMatchObject({ viewCount });

const VIEW = "mutation ($id: ID!, $readerId: String) { recordView(articleId: $id, readerId: $readerId) { counted } }";
const view = async (client, id, readerId) => (await client.run(VIEW, { id, readerId })).recordView.counted;

/** How many of these readers' views count. They are sent 50 to a request. */
async function viewAll(client, id, readerIds) {
  const requests = Map.groupBy(readerIds, (_, i) => Math.floor(i / 50)).values();
  const answers = await Promise.all(
    requests.map((ids) => {
      const aliases = ids.map((_, i) => `v${i}: recordView(articleId: $id, readerId: $r${i}) { counted }`);
      const variables = Object.fromEntries(ids.map((readerId, i) => [`r${i}`, readerId]));
      return client.run(`mutation ($id: ID!, ${ids.map((_, i) => `$r${i}: String`)}) { ${aliases} }`, {
        id,
        ...variables,
      });
    }),
  );
  return answers.flatMap(Object.values).filter(({ counted }) => counted).length;
}

it("counts 300 guests on one address, for one like's points, through a rebuild and a restore", async () => {
  const [id, other] = [await newArticle(), await newArticle()];
  const campus = site.guest();
  expect(await viewAll(campus, id, names(300))).toBe(300);
  expect(await viewAll(campus, id, names(50))).toBe(0);
  await expectViews(site, id, 300);
  await work(site);
  // Neither another address nor another article is held back, and a later flush adds no points for this one.
  await Promise.all([site.guest().view(id), view(campus, other, "reader-0"), view(campus, id, "latecomer")]);
  await work(site);
  await expectViews(site, id, 302);
  await expect.poll(() => pointsOf(site, other, "ALL_TIME")).toBe(1);
  expect(await domainOf(site, "ranking").check()).toEqual([]);

  const file = join(site.dir, "copy");
  await exportSite({ db: site.db, domains: site.hotboard.domains.all }, file);
  await using copy = await startSite({ workers: false });
  await restoreSite(copy.db, file);
  for (const where of [site, copy]) {
    await domainOf(where, "ranking").rebuild(() => {});
    await expectViews(where, id, 302);
    for (const period of ["ALL_TIME", "RISING"]) await expect.poll(() => pointsOf(where, id, period)).toBe(31);
    expect(await domainOf(where, "ranking").check()).toEqual([]);
  }
});

it("knows a guest by their id at any address, and a member by their account with any id or user agent", async () => {
  const id = await newArticle();
  expect([await view(site.guest(), id, "kept"), await view(site.guest(), id, "kept")]).toEqual([true, false]);
  const app = new Client(site.url, { ...(await site.member()), headers: { "user-agent": "okhttp/4.12.0" } });
  expect([await view(app, id, "one"), await view(app, id, "two")]).toEqual([true, false]);
  expect(await view(new Client(site.url, { headers: app.headers }), id, "three")).toBe(false);
  for (const readerId of ["", "x".repeat(201)]) {
    expect(await site.guest().failure(VIEW, { id, readerId })).toMatchObject({ field: "readerId" });
  }
});

it("counts members in their address's share of points, which follows the weights and returns with each window", async () => {
  await using small = await startSite({
    workers: false,
    env: { HOTBOARD_HOT_WEIGHTS: "5,20,2", HOTBOARD_VIEW_WINDOW: "2s" },
  });
  const readers = await members(small, 4);
  const id = await readers[0].post();
  expect(await Promise.all(readers.map((reader) => reader.view(id)))).not.toContain(false);
  await work(small);
  expect(await pointsOf(small, id, "ALL_TIME")).toBe(4);
  await expect.poll(() => readers[0].view(id)).toBe(true);
  await work(small);
  await expect.poll(() => pointsOf(small, id, "ALL_TIME")).toBe(6);
});

it("stops keeping an address's invented ids, and still counts its members", async () => {
  const id = await newArticle();
  const inventor = site.guest();
  const { client } = site.hotboard.redis;
  expect(await viewAll(inventor, id, names(1100))).toBe(1000);
  const keys = (await client.keys("*{views-*")).length;
  expect(await viewAll(inventor, id, names(100, "more"))).toBe(0);
  expect(await client.keys("*{views-*")).toHaveLength(keys);
  expect(await new Client(site.url, { ...(await site.member()), headers: inventor.headers }).view(id)).toBe(true);
});

it("keeps at most 10,000 of an address's ids, however many articles they are spread over", async () => {
  const author = await site.member();
  const ids = await Promise.all(names(40).map(() => author.post()));
  const { views } = domainOf(site, "view").graph.context({}).stores;
  const invent = (articleId) =>
    names(300, articleId).map((reader) =>
      views.record({ articleId, reader, selfNamed: true, address: "inventor", addressAtArticle: articleId }),
    );
  const counted = (await Promise.all(ids.flatMap(invent))).filter(Boolean).length;
  expect(counted).toBeGreaterThanOrEqual(2500);
  expect(counted).toBeLessThanOrEqual(10_000);
});
