import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { CREATE, DELETE, outline, runSchedule, SET_REMOVED, TREE } from "./operations.ts";

const site = useSite();

const domain = () => site.hotboard.domains.all.find(({ name }) => name === "comment");

/** The count that readers see, and the commenters that rankings are made from. */
async function totals(client, id) {
  const [{ commenters }] = await site.db.query(
    "SELECT commenter_count AS commenters FROM comment.article_total WHERE article_id = $1",
    [id],
  );
  return [(await client.run(TREE, { id })).article.commentCount, commenters];
}

it("counts right under every order of deletion, removal and restoration", async () => {
  const [author, commenter] = [await site.member(), await site.member()];
  const moderator = await site.member({ role: "MODERATOR" });
  const articleId = await author.post();
  const steps = ["delete", "remove", "restore"];
  for (const order of steps.flatMap((a) => steps.flatMap((b) => steps.map((c) => [a, b, c])))) {
    const id = await commenter.comment(articleId);
    let state = "live";
    for (const step of [...order, "remove"]) {
      const { errors } = await (step === "delete"
        ? commenter.send(DELETE, { id })
        : moderator.send(SET_REMOVED, { id, removed: step === "remove" }));
      const refused = state === "deleted" || (state === "removed" && step === "delete");
      if (!refused) state = { delete: "deleted", remove: "removed", restore: "live" }[step];
      const count = state === "live" ? 1 : 0;
      expect([order, errors?.[0].extensions.code, await totals(commenter, articleId)]).toEqual([
        order,
        refused ? "NOT_FOUND" : undefined,
        [count, count],
      ]);
    }
  }
  expect(await domain().check()).toEqual([]);
});

it("keeps counters and tombstones right while two gateways race over one tree", async () => {
  const moderator = await site.member({ role: "MODERATOR" });
  const other = await site.addGateway();
  const articleId = await moderator.post();
  const people = [moderator, await site.member(), (await site.member()).at(other), (await site.member()).at(other)];
  const ids = [await moderator.comment(articleId)];
  const codes = new Set();
  await Promise.all(
    people.map(async (person, p) => {
      for (let i = 0; i < 20; i++) {
        const input = { articleId, body: "b", parentId: i % 4 ? ids.at(-1) : null };
        const created = await person.send(CREATE, { input });
        const id = created.data.createComment?.id;
        if (id) ids.push(id);
        const changed = await (id && (i + p) % 3 === 0
          ? person.send(DELETE, { id })
          : moderator.send(SET_REMOVED, { id: ids[(7 * i + p) % ids.length], removed: i % 2 === 0 }));
        for (const { errors } of [created, changed]) codes.add(errors?.[0].extensions.code);
      }
    }),
  );
  expect([...codes].filter((code) => code && code !== "NOT_FOUND")).toEqual([]);
  expect(ids.length).toBeGreaterThan(20);
  expect(await domain().check()).toEqual([]);
});

it("keeps a commenter's earliest time after the clock steps back", async () => {
  const [author, commenter] = [await site.member(), await site.member()];
  const articleId = await author.post();
  await commenter.comment(articleId);
  await site.db.query(
    `WITH ahead AS (UPDATE comment.comment SET created_at = created_at + '1 hour' WHERE article_id = $1)
     UPDATE comment.commenter SET first_at = first_at + '1 hour' WHERE article_id = $1`,
    [articleId],
  );
  await commenter.comment(articleId);
  expect([await totals(commenter, articleId), await domain().check()]).toEqual([[2, 1], []]);
});

it.each([
  ["KEEP_POSTS", ["answered", " reply", "alone"], [3, 1]],
  ["DELETE_POSTS", ["✗", " reply"], [1, 1]],
])("keeps other people's replies when an account goes with %s", async (mode, lines, counts) => {
  const [author, leaver, other] = [await site.member(), await site.member(), await site.member()];
  const articleId = await author.post();
  const parentId = await leaver.comment(articleId, { body: "answered" });
  await other.comment(articleId, { parentId, body: "reply" });
  await leaver.comment(articleId, { body: "alone" });
  await site.drained();
  await leaver.run("mutation ($mode: AccountDeletion!) { deleteAccount(mode: $mode) }", { mode });

  expect(await outline(author, articleId)).toEqual(lines);
  expect(JSON.stringify(await author.run(TREE, { id: articleId }))).not.toContain(leaver.id);
  expect(await totals(author, articleId)).toEqual(counts);
  await expect
    .poll(async () => (await author.run("{ hotArticles(period: ALL_TIME) { points article { id } } }")).hotArticles)
    .toContainEqual({ points: 20, article: { id: articleId } });
  expect(await domain().check()).toEqual([]);
});

it.each([
  ["UPDATE comment.thread SET comment_count = 9 WHERE article_id = $1", "rebuild"],
  ["DELETE FROM comment.commenter WHERE article_id = $1", "rebuild"],
  ["UPDATE comment.comment SET hidden = true WHERE article_id = $1", "schedule"],
  ["DELETE FROM comment.thread WHERE article_id = $1", "schedule"],
])("reports and repairs the damage of %s, by %s", async (damage, cure) => {
  const author = await site.member();
  const articleId = await author.post();
  await (await site.member()).comment(articleId);
  await site.db.query(damage, [articleId]);
  expect(await domain().check()).toEqual([expect.stringContaining(articleId)]);
  await (cure === "rebuild" ? domain().rebuild(() => {}) : runSchedule(site, "reconcile-comments"));
  expect(await domain().check()).toEqual([]);
  await author.comment(articleId);
  expect([await totals(author, articleId), (await outline(author, articleId)).length]).toEqual([[2, 1], 2]);
});
