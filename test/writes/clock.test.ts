import { expect, it } from "vitest";
import { countersOf, hot, members } from "../support/counters.ts";
import { runHotboard } from "../support/process.ts";
import { useSite } from "../support/site.ts";

const site = useSite();

/** Runs `write` with PostgreSQL's ids a year ahead, then moves the other times that it left there too. */
async function withClockAhead(write) {
  const [{ definition }] = await site.db.query("SELECT pg_get_functiondef('core.next_id'::regproc) AS definition");
  await site.db.query(definition.replace("clock_timestamp()", "clock_timestamp() + interval '1 year'"));
  const result = await write();
  await site.db.query(definition);
  await expect.poll(() => site.db.query("SELECT FROM views.article_hour")).toHaveLength(2);
  await site.db.transaction(async (tx) => {
    await tx.query("UPDATE likes.article_like SET created_at = created_at + interval '1 year'");
    for (const schema of ["likes", "views"])
      await tx.query(`UPDATE ${schema}.article_hour SET hour = hour + interval '1 year'`);
  });
  return result;
}

async function rebuild(...names) {
  expect(await runHotboard(["rebuild", ...names], site.env)).toMatchObject({ code: 0 });
  await site.drained();
}
const titles = ({ nodes }) => nodes.map(({ title }) => title);

it("notices posts from a clock that was ahead, and puts them back in their turn with all that they had", async () => {
  const [ann, bob] = await members(site, 2);
  const moderator = await site.member({ role: "MODERATOR" });
  const guest = site.guest();
  const before = await ann.post({ title: "before" });
  const { article, comment, stray } = await withClockAhead(async () => {
    const article = await ann.post({ title: "ahead", body: "zebra", idempotencyKey: "key" });
    await ann.post({ title: "also ahead" });
    const comment = await bob.comment(article, { body: "first zebra" });
    await Promise.all([bob.like(article), guest.view(article), guest.view(before)]);
    await bob.run(
      `mutation { report(kind: COMMENT, targetId: "${comment}", reason: "r") setCommentLike(id: "${comment}", liked: true) { id } }`,
    );
    return { article, comment, stray: await bob.comment(before, { body: "stray" }) };
  });
  await ann.post({ title: "after" });
  await ann.comment(article, { body: "second" });
  await ann.comment(article, { body: "reply", parentId: comment });
  await ann.comment(before, { body: "later" });
  await site.drained();
  expect(titles((await guest.run("{ articles { nodes { title } } }")).articles)[0]).toBe("also ahead");
  expect((await site.differences()).filter((line) => line.includes("future"))).toEqual([
    expect.stringMatching(/^4 post/),
    expect.stringMatching(/^3 hourly/),
  ]);

  // This is also how rightly dated posts look to a clock that is behind.
  await rebuild();
  expect(await guest.run(`{ article(id: "${article}") { id } }`)).toEqual({ article: { id: article } });

  await rebuild("clock");
  expect(await site.differences()).toEqual([]);
  const lists = await guest.run(`{
    articles { nodes { title createdAt } }
    articlePage(board: "general", page: 1) { nodes { title } }
    user(name: "${ann.name}") { articles { nodes { title } } }
  }`);
  for (const list of [lists.articles, lists.articlePage, lists.user.articles]) {
    expect(titles(list)).toEqual(["after", "also ahead", "ahead", "before"]);
  }
  expect(Math.max(...lists.articles.nodes.map(({ createdAt }) => Date.parse(createdAt)))).toBeLessThanOrEqual(
    Date.now(),
  );

  const linked = await guest.run(`{
    article(id: "${article}") { id title comments { nodes { body depth likeCount } } }
    articlesById(ids: ["${article}", "404"]) { title }
    comment(id: "${comment}") { body }
    other: article(id: "${before}") { comments { nodes { body } } one: comments(around: "${stray}", first: 1) { nodes { body } } }
  }`);
  const { id } = linked.article;
  expect(linked).toEqual({
    article: {
      id,
      title: "ahead",
      comments: {
        nodes: [
          { body: "first zebra", depth: 0, likeCount: 1 },
          { body: "reply", depth: 1, likeCount: 0 },
          { body: "second", depth: 0, likeCount: 0 },
        ],
      },
    },
    articlesById: [{ title: "ahead" }],
    comment: { body: "first zebra" },
    other: { comments: { nodes: [{ body: "stray" }, { body: "later" }] }, one: { nodes: [{ body: "stray" }] } },
  });
  expect(await countersOf(bob, id)).toEqual({ likeCount: 1, viewCount: 1, commentCount: 3, viewerHasLiked: true });
  expect(await ann.post({ title: "ahead", body: "zebra", idempotencyKey: "key" })).toBe(id);
  expect((await moderator.run("{ reports { nodes { target { body } } } }")).reports.nodes).toEqual([
    { target: { body: "first zebra" } },
  ]);
  expect((await ann.run("{ me { notifications { nodes { comment { body } } } } }")).me.notifications.nodes).toEqual([
    { comment: { body: "stray" } },
    { comment: { body: "first zebra" } },
  ]);
  expect((await guest.run('{ search(query: "zebra") { nodes { article { id } } } }')).search.nodes).toContainEqual({
    article: { id },
  });

  // Its 51 points are outweighed now, as a year's head start never could be.
  const popular = await ann.post();
  await Promise.all([ann.like(popular), bob.like(popular)]);
  for (const period of ["TRENDING", "RISING", "DAY"]) {
    await expect
      .poll(() => hot(guest, { period, first: 2 }))
      .toEqual([
        [popular, 60],
        [id, 51],
      ]);
  }
});

it("goes on counting views after a clock that was ahead has pruned their ledger", async () => {
  await site.db.query(
    "INSERT INTO views.ledger_horizon (shard, opened_at) SELECT generate_series(0, 3), now() + interval '1 year'",
  );
  const id = await (await site.member()).post();
  await site.guest().view(id);
  await expect.poll(() => site.db.query("SELECT FROM views.article_count WHERE article_id = $1", [id])).toHaveLength(1);
});
