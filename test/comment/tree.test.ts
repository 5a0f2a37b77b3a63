import { recountThreads } from "@hotboard/comment";
import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { DELETE, outline, runSchedule, SET_ARTICLE_REMOVED, TREE } from "./operations.ts";

const site = useSite();

const REPLIES = `query ($id: ID!, $after: String) {
  comment(id: $id) { replies(first: 100, after: $after) { nodes { id } pageInfo { hasNextPage endCursor } } }
}`;
const BY_USER = `query ($name: String!, $after: String) {
  user(name: $name) { comments(first: 2, after: $after) { nodes { body } pageInfo { hasNextPage endCursor } } }
}`;

async function withArticle() {
  const author = await site.member();
  return { author, articleId: await author.post() };
}

async function walk(readPage) {
  const ids = [];
  for (let page, after; !page || page.pageInfo.hasNextPage; after = page.pageInfo.endCursor) {
    page = await readPage(after);
    ids.push(...page.nodes.map(({ id }) => id));
  }
  return ids;
}

it("lists the tree in reading order, which is the order of its sort keys", async () => {
  const { author, articleId } = await withArticle();
  const write = (body, parentId?) => author.comment(articleId, { body, parentId });
  const [a, b] = [await write("a"), await write("b")];
  await write("b1", b);
  const a1 = await write("a1", a);
  await write("a2", a);
  await write("a1x", a1);
  expect(await outline(author, articleId)).toEqual(["a", " a1", "  a1x", " a2", "b", " b1"]);
  const keys = (await author.run(TREE, { id: articleId })).article.comments.nodes.map(({ sortKey }) => sortKey);
  expect(keys.toSorted()).toEqual(keys);
});

it("keeps replies reachable under deleted parents, which go with their last reply", async () => {
  const { author, articleId } = await withArticle();
  const top = await author.comment(articleId);
  const middle = await author.comment(articleId, { parentId: top });
  const leaf = await author.comment(articleId, { parentId: middle, body: "leaf" });
  await author.run(DELETE, { id: top });
  await author.run(DELETE, { id: middle });
  expect((await author.run(TREE, { id: articleId })).article).toMatchObject({
    commentCount: 1,
    comments: { nodes: [{ deleted: true, author: null, body: null }, { deleted: true }, { body: "leaf" }] },
  });
  expect((await author.run(REPLIES, { id: top })).comment.replies.nodes).toEqual([{ id: middle }]);
  await author.run(DELETE, { id: leaf });
  expect(await outline(author, articleId)).toEqual([]);
  expect(await author.run(REPLIES, { id: top })).toEqual({ comment: null });
});

it("finds the page around a comment, and pages both ways from it", async () => {
  const { author, articleId } = await withArticle();
  const ids = [];
  for (let i = 0; i < 9; i++) ids.push(await author.comment(articleId, { body: `${i}` }));
  const page = async (position) => {
    const { nodes, pageInfo } = (await author.run(TREE, { id: articleId, first: 3, ...position })).article.comments;
    const bodies = nodes.map(({ body }) => body).join("");
    return { ...pageInfo, shown: `${pageInfo.hasPreviousPage ? "<" : ""}${bodies}${pageInfo.hasNextPage ? ">" : ""}` };
  };
  const pages = await Promise.all([0, 1, 5, 7, 8].map((i) => page({ around: ids[i] })));
  expect(pages.map(({ shown }) => shown)).toEqual(["012>", "012>", "<456>", "<678", "<678"]);
  const back = await page({ before: pages[2].startCursor });
  expect([back.shown, (await page({ before: back.startCursor })).shown]).toEqual(["<123>", "0>"]);

  await author.run(DELETE, { id: ids[6] });
  expect((await page({ after: pages[2].endCursor })).shown).toBe("<78");
  expect((await page({ around: ids[6] })).shown).toBe("<578");
  expect((await page({ around: "1" })).shown).toBe("012>");
});

it("refuses a bad page size, a bad or foreign cursor, and two positions at once", async () => {
  const { author, articleId } = await withArticle();
  const other = await author.post();
  const around = await author.comment(other);
  const cursor = (await author.run(TREE, { id: other })).article.comments.pageInfo.endCursor;
  const bad = [{ first: 0 }, { first: 101 }, { after: cursor }, { before: "x" }, { around: "x" }];
  const failures = await Promise.all(
    [...bad, { id: other, after: cursor, around }].map((page) => author.failure(TREE, { id: articleId, ...page })),
  );
  expect(failures.map(({ code, field }) => `${code} ${field}`)).toEqual([
    "BAD_USER_INPUT first",
    "LIMIT_EXCEEDED first",
    "BAD_USER_INPUT after",
    "BAD_USER_INPUT before",
    "BAD_USER_INPUT around",
    "BAD_USER_INPUT around",
  ]);
});

it("takes a removed article's comments out of every read at once, and brings them back", async () => {
  const { author, articleId } = await withArticle();
  const moderator = await site.member({ role: "MODERATOR" });
  const reader = site.guest().at(await site.addGateway());
  const other = await author.post();
  await author.comment(other, { body: "1" });
  const id = await author.comment(articleId, { body: "2" });
  await author.comment(other, { body: "3" });
  const read = async () => {
    const { comments } = (await reader.run(BY_USER, { name: author.name })).user;
    const { comment } = await reader.run(REPLIES, { id });
    return [comments.nodes.map(({ body }) => body), comments.pageInfo.hasNextPage, comment !== null];
  };
  expect(await read()).toEqual([["3", "2"], true, true]);
  await moderator.run(SET_ARTICLE_REMOVED, { id: articleId });
  expect(await read()).toEqual([["3", "1"], false, false]);
  await moderator.run(SET_ARTICLE_REMOVED, { id: articleId, removed: false });
  expect(await read()).toEqual([["3", "2"], true, true]);
});

it("pages through 5,000 comments and 1,000 replies to one of them, and clears them with their article", async () => {
  const { author, articleId } = await withArticle();
  await site.db.transaction(async (tx) => {
    await tx.query(
      `INSERT INTO comment.comment (id, article_id, parent_id, path, body, created_at)
       SELECT id, $1, parent, coalesce(int8send(parent), '') || int8send(id), 'text', now()
       FROM generate_series(1001::bigint, 7000) id, LATERAL (SELECT CASE WHEN id > 6000 THEN 1050::bigint END) p (parent)`,
      [articleId],
    );
    await recountThreads(tx, [articleId]);
  });
  const range = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => String(from + i));
  const tree = async (after) => (await author.run(TREE, { id: articleId, first: 100, after })).article.comments;
  const replies = async (after) => (await author.run(REPLIES, { id: "1050", after })).comment.replies;
  expect(await walk(tree)).toEqual([...range(1001, 1050), ...range(6001, 7000), ...range(1051, 6000)]);
  expect(await walk(replies)).toEqual(range(6001, 7000));

  await author.run("mutation ($id: ID!) { deleteArticle(id: $id) }", { id: articleId });
  expect(await author.run(REPLIES, { id: "1050" })).toEqual({ comment: null });
  await site.drained();
  await runSchedule(site, "clear-abandoned-threads");
  const left =
    "SELECT FROM comment.comment WHERE article_id = $1 UNION SELECT FROM comment.thread WHERE article_id = $1";
  await expect.poll(() => site.db.query(left, [articleId])).toEqual([]);
});
