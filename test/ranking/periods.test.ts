import { afterEach, expect, it, vi } from "vitest";
import { addBoard, domainOf, hot, HOUR, importArticles, members, runSchedule, work } from "../support/counters.ts";
import { useSite } from "../support/site.ts";

const site = useSite({ workers: false });

afterEach(() => void vi.useRealTimers());

const idsIn = async (variables, client = site.guest()) => (await hot(client, variables)).map(([id]) => id);
const idsOf = (...articles) => articles.map(({ id }) => id);
const seoul = (time) => new Date(`${time}+09:00`);

async function boardWith(board, articles) {
  await addBoard(site, board);
  const imported = await importArticles(site, board, articles);
  await work(site);
  return imported;
}

it("gives 30 for a like, 20 for each commenter other than the author, and 1 for a view", async () => {
  const [author, ann, bob] = await members(site, 3);
  await addBoard(site, "points");
  const id = await author.post({ board: "points" });
  await Promise.all([ann.like(id), bob.like(id), ann.view(id), ann.comment(id), ann.comment(id), author.comment(id)]);
  await work(site);
  for (const period of ["TRENDING", "RISING", "DAY", "WEEK", "MONTH", "ALL_TIME"]) {
    expect(await hot(site.guest(), { board: "points", period })).toEqual([[id, 81]]);
  }
});

it("halves an article's weight in TRENDING every 12 hours, so old imports do not displace today's", async () => {
  const now = Date.now();
  const [fresh, ahead, close, behind, ancient] = await boardWith("trending", [
    { at: now, views: 9 },
    { at: now - 24 * HOUR, views: 40 },
    { at: now - 24 * HOUR, views: 38 },
    { at: now - 12 * HOUR, views: 17 },
    { at: now - 365 * 24 * HOUR, likes: 1_000_000 },
  ]);
  expect(await idsIn({ board: "trending", period: "TRENDING" })).toEqual(idsOf(ahead, fresh, close, behind, ancient));
  expect(await idsIn({ board: "trending", first: 1 })).toEqual(idsOf(ancient));
});

it("gives a tie to the newer article, even between ids that a double cannot tell apart or that differ in length", async () => {
  const at = Date.now();
  const tied = await boardWith("ties", [
    { at: new Date("1999-01-01"), views: 5 },
    ...Array.from({ length: 4 }, () => ({ at, views: 5 })),
  ]);
  expect(tied[0].id.length).toBeLessThan(tied[1].id.length);
  for (const period of ["ALL_TIME", "TRENDING"]) {
    expect(await idsIn({ board: "ties", period })).toEqual(idsOf(...tied).toReversed());
  }
  expect(await domainOf(site, "ranking").check()).toEqual([]);
});

it("picks a past day, week or month in the site's time zone", async () => {
  const [january, sunday, monday, leapDay, march] = await boardWith(
    "past",
    ["01-31T23:59:59", "02-25T23:59:59", "02-26T00:00:00", "02-29T23:59:59", "03-01T00:00:00"].map((time, i) => ({
      at: seoul(`2024-${time}`),
      views: 10 - i,
    })),
  );
  const on = (period, date) => idsIn({ board: "past", period, date });
  expect(await on("DAY", "2024-02-26")).toEqual(idsOf(monday));
  expect(await on("DAY", "2024-02-27")).toEqual([]);
  expect(await on("WEEK", "2024-02-25")).toEqual(idsOf(sunday));
  expect(await on("WEEK", "2024-03-03")).toEqual(idsOf(monday, leapDay, march));
  expect(await on("MONTH", "2024-02-10")).toEqual(idsOf(sunday, monday, leapDay));
  expect(await idsIn({ period: "MONTH", date: "2024-01-31" })).toEqual(idsOf(january));
  for (const date of ["0001-01-01", "1969-12-31", "9999-12-31"]) expect(await on("MONTH", date)).toEqual([]);
});

it("turns DAY, WEEK and MONTH over at local midnight with no event and no worker", async () => {
  vi.setSystemTime(seoul("2024-03-31T23:59:59"));
  const [before] = await boardWith("midnight", [{ at: seoul("2024-03-31T12:00:00") }]);
  const lists = () => Promise.all(["DAY", "WEEK", "MONTH"].map((period) => idsIn({ board: "midnight", period })));
  expect(await lists()).toEqual([[before.id], [before.id], [before.id]]);
  vi.setSystemTime(seoul("2024-04-01T00:00:00"));
  await expect.poll(lists).toEqual([[], [], []]);

  const sets = async () => (await site.hotboard.redis.client.keys("*{ranking}:DAY:*")).length;
  expect(await sets()).toBeGreaterThan(0);
  await runSchedule(site, "maintain-rankings");
  expect(await sets()).toBe(0);
});

it("ranks RISING by the points of the last 24 clock hours, whatever the article's age", async () => {
  const [ann, bob] = await members(site, 2);
  const [old, recent] = await boardWith("rising", [{ at: new Date("2015-01-01"), likes: 500 }, { views: 9000 }, {}]);
  await Promise.all([
    ann.like(old.id),
    bob.like(old.id),
    ann.comment(old.id),
    ann.view(recent.id),
    bob.like(recent.id),
  ]);
  await bob.like(recent.id, false);
  await work(site);
  const rising = () => hot(site.guest(), { board: "rising", period: "RISING" });
  expect(await rising()).toEqual([
    [old.id, 80],
    [recent.id, 1],
  ]);

  const [{ first, last }] = await site.db.query(
    `SELECT min(hour) AS first, max(hour) AS last FROM (TABLE likes.article_hourly UNION TABLE views.article_hourly) h`,
  );
  vi.setSystemTime(+first + 24 * HOUR - 1000);
  await domainOf(site, "ranking").rebuild(() => {});
  expect(await hot(site.guest(), { board: "rising", period: "RISING", first: 1 })).toEqual([[old.id, 80]]);
  vi.setSystemTime(+last + 24 * HOUR);
  await runSchedule(site, "maintain-rankings");
  await expect.poll(rising).toEqual([]);
  expect(await domainOf(site, "ranking").check()).toEqual([]);
});

it("takes nothing from RISING when a like from before its hours is taken back, and prunes those hours", async () => {
  const [ann, bob] = await members(site, 2);
  const [{ id }] = await boardWith("unlike", [{}]);
  await Promise.all([ann.like(id), ann.view(id)]);
  await work(site);
  await site.db.query("UPDATE likes.article_like SET created_at = now() - interval '2 days' WHERE article_id = $1", [
    id,
  ]);
  for (const schema of ["likes", "views"]) {
    await site.db.query(`UPDATE ${schema}.article_hour SET hour = hour - interval '2 days' WHERE article_id = $1`, [
      id,
    ]);
  }
  await Promise.all([ann.like(id, false), bob.like(id)]);
  await work(site);
  expect(await hot(site.guest(), { board: "unlike", period: "RISING" })).toEqual([[id, 30]]);

  await Promise.all([runSchedule(site, "prune-like-hours"), runSchedule(site, "prune-view-hours")]);
  const hours =
    "SELECT count::int FROM (TABLE likes.article_hour UNION ALL TABLE views.article_hour) h WHERE article_id = $1";
  expect(await site.db.query(hours, [id])).toEqual([{ count: 1 }]);
});

it("keeps a quiet board's own full ranking beside one with 100 times its traffic", async () => {
  const articles = (count, scale) => Array.from({ length: count }, (_, i) => ({ views: scale * (i + 1) }));
  await boardWith("busy", articles(300, 10_000));
  const quiet = await boardWith("quiet", articles(100, 1));
  for (const period of ["TRENDING", "DAY", "ALL_TIME"]) {
    expect(await idsIn({ board: "quiet", period })).toEqual(idsOf(...quiet).toReversed());
  }
  expect(await idsIn({})).not.toContain(quiet.at(-1).id);
});

it("answers bad arguments with their names, and an unknown board with null", async () => {
  const guest = site.guest();
  const failure = (args) => guest.failure(`{ hotArticles(${args}) { rank } }`);
  expect(await failure("first: 101")).toMatchObject({ code: "LIMIT_EXCEEDED" });
  expect(await failure("first: 0")).toMatchObject({ code: "BAD_USER_INPUT", field: "first" });
  expect(await failure(`date: "2024-01-01"`)).toMatchObject({ code: "BAD_USER_INPUT", field: "date" });
  expect(await failure(`period: DAY, date: "2023-02-29"`)).toMatchObject({ code: "BAD_USER_INPUT", field: "date" });
  expect(await guest.run(`{ hotArticles(board: "nowhere") { rank } }`)).toEqual({ hotArticles: null });
});
