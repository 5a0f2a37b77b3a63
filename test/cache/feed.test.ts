import { ChangeFeed } from "@hotboard/cache";
import { hasReached, tagKind, tags } from "@hotboard/core";
import { pruneChanges } from "@hotboard/prisma";
import { expect, it } from "vitest";
import { openTransaction } from "../support/database.ts";
import { useSite } from "../support/site.ts";
import { change } from "./rig.ts";

const site = useSite({ workers: false });
const thing = tagKind("thing");

async function openFeed() {
  const feed = new ChangeFeed((since) => site.db.readChanges(since));
  await feed.sync();
  /** Which of these tags have changed by the end of `work`. */
  feed.changedBy = async (watched, work) => {
    await feed.sync();
    const stamps = Object.entries(watched).map(([name, tag]) => ({ name, version: feed.version, tags: [tag] }));
    await work();
    await feed.sync();
    return stamps.filter((stamp) => !feed.isCurrent(stamp)).map(({ name }) => name);
  };
  return feed;
}

const THINGS = { early: thing("early"), late: thing("late") };

it("sees a transaction that commits after a later one, once, and when it commits", async () => {
  const feed = await openFeed();
  await using early = await openTransaction(site.env.DATABASE_URL);
  await early.query("CALL core.record_change('thing:early')");
  expect(await feed.changedBy(THINGS, () => change(site, "thing:late"))).toEqual(["late"]);
  const before = feed.position;
  expect(await feed.changedBy(THINGS, async () => {})).toEqual([]);
  expect(await feed.changedBy(THINGS, () => early.query("COMMIT"))).toEqual(["early"]);
  expect(await feed.changedBy(THINGS, async () => {})).toEqual([]);
  expect([hasReached(before, feed.position), hasReached(feed.position, before)]).toEqual([false, true]);
});

it("drops everything in a process that has missed pruned rows, and only once", async () => {
  const behind = await openFeed();
  async function changeAndPrune() {
    await change(site, "thing:late");
    await site.db.query("UPDATE core.change_feed SET created_at = now() - interval '1 hour'");
    const rowsLeft = async () => (await pruneChanges(site.db), site.db.query("TABLE core.change_feed"));
    await expect.poll(rowsLeft).toEqual([]);
  }
  expect(await behind.changedBy(THINGS, changeAndPrune)).toEqual(["early", "late"]);
  expect(await behind.changedBy(THINGS, async () => {})).toEqual([]);
});

it("is not upset by rows and a horizon that a dump brought from a server that was further on", async () => {
  await site.db.query(
    "INSERT INTO core.change_feed (created_at, id, tags, xid) VALUES (now() - interval '1 hour', 0, '{*}', 9e15)",
  );
  await site.db.query("UPDATE core.change_horizon SET xid = 8e15");
  const feed = await openFeed();
  expect(await feed.changedBy(THINGS, () => change(site, "thing:late"))).toEqual(["late"]);
  expect(await feed.changedBy(THINGS, () => pruneChanges(site.db))).toEqual([]);
  expect(await site.db.query("SELECT FROM core.change_feed WHERE xid = 9e15")).toEqual([]);
});

it("tags a new post narrowly, a restored one as relisted, and a very large statement by its kinds", async () => {
  const feed = await openFeed();
  const author = await site.member();
  const [first] = [await author.post(), await author.post()];
  const watched = {
    first: tags.article(first),
    any: tags.articles,
    relisted: tags.relisted,
    user: tags.user(author.id),
  };
  const remove = (when) => () =>
    site.db.query(`UPDATE article.article SET removed_at = ${when} WHERE id = $1`, [first]);
  expect(await feed.changedBy(watched, () => author.post())).toEqual(["any"]);
  expect(await feed.changedBy(watched, remove("now()"))).toEqual(["first", "any"]);
  expect(await feed.changedBy(watched, remove("NULL"))).toEqual(["first", "any", "relisted"]);
  const crowd = "INSERT INTO account.user (id, name, name_key) SELECT n, n, n FROM generate_series(1, 20000) n";
  expect(await feed.changedBy(watched, () => site.db.query(crowd))).toEqual(["user"]);
  expect(await site.db.query("SELECT tags FROM core.change_feed ORDER BY xid DESC LIMIT 1")).toEqual([
    { tags: ["user", "name"] },
  ]);
});
