import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { CREATE, DELETE, outline, SET_ARTICLE_REMOVED, SET_REMOVED, TREE, UPDATE } from "./operations.ts";

const site = useSite();

const LOCK = "mutation ($id: ID!, $locked: Boolean!) { setArticleLocked(id: $id, locked: $locked) { id } }";

async function withArticle() {
  const author = await site.member();
  return { author, articleId: await author.post() };
}

it("serves a reply with its parent, article and author", async () => {
  const { author, articleId } = await withArticle();
  const parentId = await author.comment(articleId, { body: "ㅋㅋ" });
  const id = await author.comment(articleId, { parentId, body: "**좋아요** 👨‍👩‍👧" });
  const query = `query ($id: ID!) { comment(id: $id) {
    depth deleted bodyHtml editedAt viewerCanEdit author { name } article { title commentCount }
    parent { body parent { id } replies { edges { node { id } } } }
  } }`;
  expect((await author.run(query, { id })).comment).toEqual({
    depth: 1,
    deleted: false,
    bodyHtml: "<p><strong>좋아요</strong> 👨‍👩‍👧</p>\n",
    editedAt: null,
    viewerCanEdit: true,
    author: { name: author.name },
    article: { title: "A title", commentCount: 2 },
    parent: { body: "ㅋㅋ", parent: null, replies: { edges: [{ node: { id } }] } },
  });
  expect((await site.guest().run(query, { id })).comment.viewerCanEdit).toBe(false);
  await site.drained();
  expect(await site.differences()).toEqual([]);
});

it("shows an edit and a deletion at once on a gateway that had cached the comment", async () => {
  const { author, articleId } = await withArticle();
  const id = await author.comment(articleId, { body: "old" });
  const reader = site.guest().at(await site.addGateway());
  const read = async () => [
    await outline(reader, articleId),
    (await reader.run("query ($id: ID!) { comment(id: $id) { body } }", { id })).comment,
  ];
  expect(await read()).toEqual([["old"], { body: "old" }]);
  expect(await author.run(UPDATE, { id, body: "new" })).toEqual({
    updateComment: { bodyHtml: "<p>new</p>\n", editedAt: expect.any(String) },
  });
  expect(await read()).toEqual([["new"], { body: "new" }]);
  await author.run(DELETE, { id });
  expect(await read()).toEqual([[], null]);
});

it("lets only its author change a comment, and only a moderator remove one that no admin wrote", async () => {
  const { author, articleId } = await withArticle();
  const [moderator, admin] = [await site.member({ role: "MODERATOR" }), await site.member({ role: "ADMIN" })];
  const id = await author.comment(articleId);
  expect(await site.guest().failure(DELETE, { id })).toMatchObject({ code: "UNAUTHENTICATED" });
  expect(await admin.failure(DELETE, { id })).toMatchObject({ code: "FORBIDDEN" });
  expect(await admin.failure(UPDATE, { id, body: "x" })).toMatchObject({ code: "FORBIDDEN" });
  expect(await author.failure(SET_REMOVED, { id })).toMatchObject({ code: "FORBIDDEN" });
  expect(await moderator.failure(SET_REMOVED, { id: await admin.comment(articleId) })).toMatchObject({
    code: "FORBIDDEN",
  });
  expect(await outline(author, articleId)).toEqual(["A comment.", "A comment."]);
});

it("writes a retried comment once, even if the article was locked in between", async () => {
  const { author, articleId } = await withArticle();
  const moderator = await site.member({ role: "MODERATOR" });
  const input = { articleId, body: "Once", idempotencyKey: "key-1" };
  const ids = await Promise.all(Array.from({ length: 10 }, () => author.comment(articleId, input)));
  await moderator.run(LOCK, { id: articleId, locked: true });
  expect(new Set([...ids, await author.comment(articleId, input)]).size).toBe(1);
  expect(await author.failure(CREATE, { input: { ...input, body: "Other" } })).toMatchObject({ code: "CONFLICT" });

  const refused = { articleId, body: "Later", idempotencyKey: "key-2" };
  expect(await author.failure(CREATE, { input: refused })).toMatchObject({
    code: "FORBIDDEN",
    message: expect.stringMatching(/locked/),
  });
  await moderator.run(LOCK, { id: articleId, locked: false });
  await author.comment(articleId, refused);
  expect(await outline(author, articleId)).toEqual(["Once", "Later"]);
});

it("refuses the bad comments of a burst, each with its cause, and writes the rest", async () => {
  const { author, articleId } = await withArticle();
  const moderator = await site.member({ role: "MODERATOR" });
  const [deleted, removed, other] = [await author.post(), await author.post(), await author.post()];
  const [elsewhere, gone] = [await author.comment(other), await author.comment(articleId)];
  await author.run("mutation ($id: ID!) { deleteArticle(id: $id) }", { id: deleted });
  await moderator.run(SET_ARTICLE_REMOVED, { id: removed });
  await author.run(DELETE, { id: gone });

  const cases = [
    [{ body: "😀".repeat(30_000) }, undefined],
    [{ articleId: deleted }, "NOT_FOUND articleId"],
    [{ articleId: removed }, "NOT_FOUND articleId"],
    [{ articleId: "x" }, "BAD_USER_INPUT articleId"],
    [{ parentId: elsewhere }, "BAD_USER_INPUT parentId"],
    [{ parentId: gone }, "NOT_FOUND parentId"],
    [{ parentId: "" }, "BAD_USER_INPUT parentId"],
    [{ body: " \n\u3164" }, "BAD_USER_INPUT body"],
    [{ body: "a\0" }, "BAD_USER_INPUT body"],
    [{ body: "\uD83D" }, "BAD_USER_INPUT body"],
    [{ body: "가".repeat(30_001) }, "LIMIT_EXCEEDED body"],
    [{ idempotencyKey: "" }, "BAD_USER_INPUT idempotencyKey"],
  ];
  const results = await Promise.all(
    cases.map(([input]) => author.send(CREATE, { input: { articleId, body: "b", ...input } })),
  );
  expect(results.map(({ errors }) => errors && `${errors[0].extensions.code} ${errors[0].extensions.field}`)).toEqual(
    cases.map(([, expected]) => expected),
  );
  expect(await outline(author, articleId)).toEqual(["😀".repeat(30_000)]);
});

it("nests replies 100 deep and no further", async () => {
  const { author, articleId } = await withArticle();
  let parentId;
  for (let depth = 0; depth <= 100; depth++) parentId = await author.comment(articleId, { parentId });
  expect(await author.failure(CREATE, { input: { articleId, parentId, body: "b" } })).toMatchObject({
    code: "LIMIT_EXCEEDED",
    field: "parentId",
  });
  const { article } = await author.run(TREE, { id: articleId, first: 1, around: parentId });
  expect(article.comments.nodes).toMatchObject([{ id: parentId, depth: 100 }]);
});
