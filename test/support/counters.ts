import { countInRanges, lockBoards } from "@hotboard/article";
import { firstIdAt } from "@hotboard/core";
import { appendEvent } from "@hotboard/prisma";
import { drain } from "@hotboard/workers";
import { expect } from "vitest";

export const HOUR = 3_600_000;

export const domainOf = ({ hotboard }, name) => hotboard.domains.all.find((domain) => domain.name === name);

export function runSchedule({ hotboard }, name) {
  return hotboard.domains.all
    .flatMap(({ schedules = [] }) => schedules)
    .find((schedule) => schedule.name === name)
    .run();
}

/** All that workers would do for the counters and rankings, for a site that runs none. */
export async function work({ hotboard }) {
  await runSchedule({ hotboard }, "flush-views");
  for (const name of ["like", "view", "ranking"]) {
    for (const consumer of domainOf({ hotboard }, name).consumers) await drain(hotboard.db, consumer);
  }
  await runSchedule({ hotboard }, "maintain-rankings");
}

export const members = (site, count) => Promise.all(Array.from({ length: count }, () => site.member()));

export async function addBoard(site, slug) {
  const admin = await site.member({ role: "ADMIN" });
  await admin.run("mutation ($slug: String!) { createBoard(slug: $slug, name: $slug) { id } }", { slug });
  return admin;
}

let sequence = 500_000n;

/** Articles `{ at, likes, views }` as an import leaves them. Returns them with their ids. */
export async function importArticles(site, slug, given) {
  const articles = given.map(({ at = Date.now(), likes = 0, views = 0 }) => {
    return { id: String(firstIdAt(+at) + sequence++), at: new Date(at), likes, views };
  });
  const ids = articles.map(({ id }) => id);
  const countsOf = (field) => [ids, articles.map((article) => article[field])];
  const counted = "FROM unnest($1::bigint[], $2::bigint[]) given (id, n) WHERE n > 0";
  await site.db.transaction(async (tx) => {
    const [board] = await lockBoards(tx, { slugs: [slug] });
    await tx.query(
      `INSERT INTO article.article (id, board_id, title, body, created_at)
       SELECT id, $1, 'Imported', '', at FROM unnest($2::bigint[], $3::timestamptz[]) given (id, at)`,
      [board.id, ids, articles.map(({ at }) => at)],
    );
    await countInRanges(tx, board.id, ids, 1);
    await tx.query(
      `INSERT INTO likes.article_count (article_id, count, imported) SELECT id, n, n ${counted}`,
      countsOf("likes"),
    );
    await tx.query(`INSERT INTO views.article_count (article_id, count) SELECT id, n ${counted}`, countsOf("views"));
    for (const articleId of ids) appendEvent(tx, { type: "article.imported", articleId });
  });
  return articles;
}

export async function countersOf(client, id) {
  const query = "query ($id: ID!) { article(id: $id) { likeCount viewCount commentCount viewerHasLiked } }";
  return (await client.run(query, { id })).article;
}

export function setRemoved(moderator, id, removed) {
  const mutation = `mutation ($id: ID!, $removed: Boolean!) { setArticleRemoved(id: $id, removed: $removed, reason: "r") }`;
  return moderator.run(mutation, { id, removed });
}

/** A ranking as `[id, points]` pairs. Its ranks must count from 1. */
export async function hot(client, variables = {}) {
  const { hotArticles } = await client.run(
    `query ($board: String, $period: HotPeriod! = ALL_TIME, $date: Date, $first: Int! = 100) {
      hotArticles(board: $board, period: $period, date: $date, first: $first) { rank points article { id } }
    }`,
    variables,
  );
  if (hotArticles.some(({ rank }, i) => rank !== i + 1)) throw new Error("The ranks do not count from 1.");
  return hotArticles.map(({ points, article }) => [article.id, points]);
}

/** Collects the text of every statement that a site sends through `db.query`, until it is disposed. */
export function watchQueries({ db }) {
  const texts = [];
  const { query } = db;
  db.query = (text, values) => (texts.push(text), query.call(db, text, values));
  return { texts, [Symbol.dispose]: () => delete db.query };
}

/** Saves Redis's snapshot now. The result restarts Redis from it, as after a crash. */
export async function snapshotRedis(site) {
  const { client } = site.hotboard.redis;
  await client.save();
  return async () => {
    await client.config("SET", "save", "");
    await site.redisDaemon.stop();
    await site.redisDaemon.ensure();
    await redisBack(site);
  };
}

export function redisBack({ hotboard }) {
  return expect.poll(() => hotboard.redis.client.ping()).toBe("PONG");
}
