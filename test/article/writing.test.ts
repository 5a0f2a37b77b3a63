import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";

const site = useSite();

const CREATE = "mutation ($input: CreateArticleInput!) { createArticle(input: $input) { id } }";
const UPDATE =
  "mutation ($id: ID!, $input: UpdateArticleInput!) { updateArticle(id: $id, input: $input) { title bodyHtml version } }";
const READ = "query ($id: ID!) { article(id: $id) { title bodyHtml version } }";

it("serves an article with its board and its author from another subgraph", async () => {
  const author = await site.member({ name: "홍길동" });
  const id = await author.post({ title: " 첫 글 🎉 ", body: "**안녕**" });
  const query =
    "query ($id: ID!) { article(id: $id) { title body bodyHtml excerpt board { slug } author { name } viewerCanEdit } }";
  expect(await author.run(query, { id })).toEqual({
    article: {
      title: "첫 글 🎉",
      body: "**안녕**",
      bodyHtml: "<p><strong>안녕</strong></p>\n",
      excerpt: "안녕",
      board: { slug: "general" },
      author: { name: "홍길동" },
      viewerCanEdit: true,
    },
  });
});

it("shows an edit and a deletion at once on a gateway that had cached the article", async () => {
  const author = await site.member();
  const reader = site.guest().at(await site.addGateway());
  const id = await author.post({ title: "Before", body: "old" });
  await reader.run(READ, { id });
  await author.run(READ, { id });

  const edited = { title: "After", bodyHtml: "<p>new</p>\n", version: 2 };
  const input = { title: "After", body: "new", expectedVersion: 1 };
  expect(await author.run(UPDATE, { id, input })).toEqual({ updateArticle: edited });
  expect(await reader.run(READ, { id })).toEqual({ article: edited });

  await author.run("mutation ($id: ID!) { deleteArticle(id: $id) }", { id });
  expect(await reader.run(READ, { id })).toEqual({ article: null });
});

it("lets one of two edits of the same version win", async () => {
  const author = await site.member();
  const id = await author.post();
  const results = await Promise.all(
    ["a", "b"].map((title) => author.send(UPDATE, { id, input: { title, expectedVersion: 1 } })),
  );
  expect(results.map(({ errors }) => errors?.[0].extensions.code).toSorted()).toEqual(["CONFLICT", undefined]);
});

it("writes a retried article once, and refuses the key for other content", async () => {
  const author = await site.member();
  const input = { title: "Once", idempotencyKey: "key-1" };
  const ids = [...(await Promise.all(Array.from({ length: 10 }, () => author.post(input)))), await author.post(input)];
  expect(new Set(ids).size).toBe(1);
  expect(await author.failure(CREATE, { input: { ...input, board: "general", body: "other" } })).toMatchObject({
    code: "CONFLICT",
    field: "idempotencyKey",
  });
  expect(await (await site.member()).post(input)).not.toBe(ids[0]);
});

it("refuses one article of a burst without failing the others", async () => {
  const author = await site.member();
  const boards = ["general", "missing", "general"];
  const results = await Promise.all(
    boards.map((board) => author.send(CREATE, { input: { board, title: "t", body: "" } })),
  );
  expect(results.map(({ errors }) => errors?.[0].extensions.code)).toEqual([undefined, "NOT_FOUND", undefined]);
});

it("counts a title's length in characters, not bytes or UTF-16 units", async () => {
  const author = await site.member();
  const id = await author.post({ title: "😀".repeat(300) });
  expect((await author.run(READ, { id })).article.title).toBe("😀".repeat(300));
});

it.each([
  [{ title: " \u200B\u3164" }, "BAD_USER_INPUT", "title", /blank/],
  [{ title: "a\nb" }, "BAD_USER_INPUT", "title", /one line/],
  [{ title: "가".repeat(301) }, "LIMIT_EXCEEDED", "title", /1 to 300 characters; received 301/],
  [{ title: "\u0301".repeat(250_000) + "\u0323".repeat(250_000) }, "LIMIT_EXCEEDED", "title", /1 to 300/],
  [{ body: "a".repeat(100_001) }, "LIMIT_EXCEEDED", "body", /100000/],
  [{ body: "a\0b" }, "BAD_USER_INPUT", "body", /NUL/],
  [{ board: "\uD83D" }, "BAD_USER_INPUT", "board", /surrogate/],
])("refuses bad input %# and names its cause", async (bad, code, field, message) => {
  const author = await site.member();
  const failure = await author.failure(CREATE, { input: { board: "general", title: "t", body: "b", ...bad } });
  expect(failure).toMatchObject({ code, field, message: expect.stringMatching(message) });
  expect((await author.run("{ me { user { articles { nodes { id } } } } }")).me.user.articles.nodes).toEqual([]);
});

it.each(["", "abc", "0", "-1", "1.5", "9223372036854775808"])("refuses the malformed id %j", async (id) => {
  expect(await site.guest().failure(READ, { id })).toMatchObject({ code: "BAD_USER_INPUT", field: "id" });
});
