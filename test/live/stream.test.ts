import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { subscribe } from "../support/socket.ts";

const site = useSite();

const CHANGES = `subscription ($id: ID!, $after: String) {
  commentChanged(articleId: $id, after: $after) { cursor commentId comment { body author { name } } }
}`;

const changes = (live) => live.results.map(({ data }) => data.commentChanged);
const cursorOf = async (id) =>
  (await site.guest().run("query ($id: ID!) { article(id: $id) { commentCursor } }", { id })).article.commentCursor;

it("sends a comment, its edit and its deletion, with only the fields that were asked for", async () => {
  const author = await site.member();
  const id = await author.post();
  const query = `subscription ($id: ID!, $after: String) {
    change: commentChanged(articleId: $id, after: $after) { comment { body author { name } } }
  }`;
  await using live = subscribe(site.guest(), query, { id, after: await cursorOf(id) });
  const shown = (body) => ({ change: { comment: { body, author: { name: author.name } } } });

  const commentId = await author.comment(id, { body: "first" });
  await expect.poll(() => live.data).toEqual(shown("first"));
  await author.run(`mutation ($commentId: ID!) { updateComment(id: $commentId, body: "second") { id } }`, {
    commentId,
  });
  await expect.poll(() => live.data).toEqual(shown("second"));
  await author.run("mutation ($commentId: ID!) { deleteComment(id: $commentId) }", { commentId });
  await expect.poll(() => live.data).toEqual({ change: { comment: null } });
  expect(live.results).toHaveLength(3);
});

it("starts from now without a cursor", async () => {
  const author = await site.member();
  const id = await author.post();
  await author.comment(id, { body: "old" });
  await using live = subscribe(site.guest(), CHANGES, { id });
  await expect.poll(async () => (await author.comment(id, { body: "new" })) && live.results.length).toBeGreaterThan(0);
  expect(changes(live).map(({ comment }) => comment.body)).not.toContain("old");
});

it("misses and repeats no comment for a client that reconnects to another gateway", async () => {
  const author = await site.member();
  const id = await author.post();
  const write = (length) => Promise.all(Array.from({ length }, () => author.comment(id)));
  const first = subscribe(site.guest(), CHANGES, { id, after: await cursorOf(id) });
  const written = await write(10);
  await expect.poll(() => first.results.length).toBe(10);
  await first[Symbol.asyncDispose]();

  written.push(...(await write(100)));
  const reader = site.guest().at(await site.addGateway());
  await using second = subscribe(reader, CHANGES, { id, after: changes(first).at(-1).cursor });
  written.push(...(await write(40)));
  const received = () => [...changes(first), ...changes(second)].map(({ commentId }) => commentId);
  await expect.poll(() => received().toSorted()).toEqual(written.toSorted());
});

it("ends a subscription with a bad cursor without disturbing the others", async () => {
  const author = await site.member();
  const id = await author.post();
  await using good = subscribe(site.guest(), CHANGES, { id, after: await cursorOf(id) });
  await using bad = subscribe(site.guest(), CHANGES, { id, after: "nonsense" });
  await using missing = subscribe(site.guest(), CHANGES, { id: "1" });
  await expect.poll(() => bad.failure).toMatchObject({ code: "BAD_USER_INPUT", field: "after" });
  await expect.poll(() => missing.failure).toMatchObject({ code: "NOT_FOUND" });
  const commentId = await author.comment(id);
  await expect.poll(() => changes(good)).toMatchObject([{ commentId }]);
});
