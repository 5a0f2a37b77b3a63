import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { DELETE, SET_ARTICLE_REMOVED, SET_REMOVED, TREE, UPDATE } from "./operations.ts";

const site = useSite({ workers: false });

const CURSOR = "query ($id: ID!) { commentCursor(articleId: $id) }";
const CHANGES = `query ($id: ID!, $after: String!, $first: Int! = 100) {
  commentChanges(articleId: $id, after: $after, first: $first) { cursor commentId comment { deleted body } }
}`;

async function withArticle() {
  const author = await site.member();
  const id = await author.post();
  const changesAfter = async (after, first?) => (await author.run(CHANGES, { id, after, first })).commentChanges;
  return { author, id, changesAfter, start: (await author.run(CURSOR, { id })).commentCursor };
}

it("tells of every change in order, and of a tombstone that goes or returns with its last reply", async () => {
  const { author, id, start, changesAfter } = await withArticle();
  const moderator = await site.member({ role: "MODERATOR" });
  const parent = await author.comment(id);
  const reply = await author.comment(id, { parentId: parent });
  await author.run(UPDATE, { id: reply, body: "edited" });
  await author.run(DELETE, { id: parent });
  await moderator.run(SET_REMOVED, { id: reply });
  const changes = await changesAfter(start);
  expect(changes).toMatchObject(
    [parent, reply, reply, parent, reply, parent].map((commentId) => ({ commentId, comment: null })),
  );
  expect(await changesAfter(changes[1].cursor, 2)).toEqual(changes.slice(2, 4));

  await moderator.run(SET_REMOVED, { id: reply, removed: false });
  expect(await changesAfter(changes.at(-1).cursor)).toMatchObject([
    { commentId: parent, comment: { deleted: true, body: null } },
    { commentId: reply, comment: { body: "edited" } },
  ]);
  await moderator.run(SET_ARTICLE_REMOVED, { id });
  expect([await changesAfter(start), await author.run(CURSOR, { id })]).toEqual([null, { commentCursor: null }]);
});

it("gives a follower each comment once while two gateways write", async () => {
  const { author, id, start, changesAfter } = await withArticle();
  const writers = [author, author.at(await site.addGateway())];
  const writing = Promise.all(Array.from({ length: 60 }, (_, i) => writers[i % 2].comment(id)));
  const seen = [];
  await expect
    .poll(async () => seen.push(...(await changesAfter(seen.at(-1)?.cursor ?? start))), { interval: 1 })
    .toBe(60);
  expect(seen.map(({ commentId }) => commentId).toSorted()).toEqual((await writing).toSorted());
});

it("never gives a cursor that is ahead of the cached page beside it", async () => {
  const { author, id, changesAfter } = await withArticle();
  const reader = site.guest().at(await site.addGateway());
  await reader.run("query ($id: ID!) { article(id: $id) { comments { nodes { id } } } }", { id });
  const written = await author.comment(id);
  await reader.run("query ($id: ID!) { article(id: $id) { commentCursor } }", { id });

  const { comments, commentCursor } = (await reader.run(TREE, { id })).article;
  const changes = await changesAfter(commentCursor);
  expect([...comments.nodes.map((node) => node.id), ...changes.map(({ commentId }) => commentId)]).toEqual([written]);
});

it("refuses a malformed cursor, another article's, and one from the future", async () => {
  const { author, id } = await withArticle();
  const future = Buffer.from(`changes${id}:5`).toString("base64url");
  for (const after of ["", "x", (await withArticle()).start, future]) {
    expect(await author.failure(CHANGES, { id, after })).toMatchObject({ code: "BAD_USER_INPUT", field: "after" });
  }
});
