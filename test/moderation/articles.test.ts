import { beforeAll, expect, it } from "vitest";
import { SET_ARTICLE_REMOVED } from "../comment/operations.ts";
import { useSite } from "../support/site.ts";

const site = useSite();

const PIN = "mutation ($id: ID!, $pinned: Boolean! = true) { setArticlePinned(id: $id, pinned: $pinned) { pinned } }";
const LOCK = "mutation ($id: ID!, $locked: Boolean! = true) { setArticleLocked(id: $id, locked: $locked) { locked } }";
const MOVE = "mutation ($id: ID!, $board: String!) { moveArticle(id: $id, board: $board) { board { slug } } }";
const CREATE_BOARD = 'mutation ($slug: String!) { createBoard(slug: $slug, name: "A board") { id } }';
const DELETE_BOARD =
  "mutation ($slug: String!, $count: Int!) { deleteBoard(slug: $slug, expectedArticleCount: $count) }";
const BOARD = `query ($board: String!) {
  board(slug: $board) { articleCount pinnedArticles { id } }
  articles(board: $board) { nodes { id locked commentCount likeCount } }
  articlePage(board: $board) { totalCount nodes { id } }
  hotArticles(board: $board, period: ALL_TIME) { rank points article { id } }
}`;
const EMPTY = {
  board: { articleCount: 0, pinnedArticles: [] },
  articles: { nodes: [] },
  articlePage: { totalCount: 0, nodes: [] },
  hotArticles: [],
};

let admin, moderator, author, reader;
let boards = 0;

beforeAll(async () => {
  admin = await site.member({ role: "ADMIN" });
  moderator = await site.member({ role: "MODERATOR" });
  author = await site.member();
  reader = site.guest().at(await site.addGateway());
});

async function newBoard() {
  const board = `board-${++boards}`;
  const boardId = (await admin.run(CREATE_BOARD, { slug: board })).createBoard.id;
  return { board, boardId, read: () => reader.run(BOARD, { board }) };
}

/** An article with a like and a comment, once the other gateway ranks it. */
async function withRankedArticle() {
  const made = await newBoard();
  const id = await author.post({ board: made.board });
  await moderator.like(id);
  const commentId = await moderator.comment(id);
  await expect.poll(made.read).toMatchObject({
    articles: { nodes: [{ id, commentCount: 1, likeCount: 1 }] },
    articlePage: { totalCount: 1 },
    hotArticles: [{ rank: 1, points: 50, article: { id } }],
  });
  return { ...made, id, commentId };
}

/** The newest entries, oldest first. */
async function audited(first) {
  const query =
    "query ($first: Int!) { auditLog(first: $first) { nodes { action reason actor { id } target { targetId } } } }";
  const { nodes } = (await moderator.run(query, { first })).auditLog;
  return nodes.toReversed().map(({ action, actor, target, reason }) => [action, actor.id, target?.targetId, reason]);
}

it("removes an article everywhere at once, and restores it with its counts and rank", async () => {
  const { id, read } = await withRankedArticle();
  const before = await read();
  for (const _ of [1, 2]) await moderator.run(SET_ARTICLE_REMOVED, { id, reason: "Spam" });
  expect(await read()).toEqual(EMPTY);
  await site.drained();
  await moderator.run(SET_ARTICLE_REMOVED, { id, removed: false, reason: "My mistake" });
  expect((await read()).articles).toEqual(before.articles);
  await expect.poll(read).toEqual(before);
  expect(await audited(2)).toEqual([
    ["REMOVE", moderator.id, id, "Spam"],
    ["RESTORE", moderator.id, id, "My mistake"],
  ]);
});

it("pins and locks at once, and audits only what changed something", async () => {
  const { id, read } = await withRankedArticle();
  for (const action of [PIN, PIN, LOCK, LOCK]) await moderator.run(action, { id });
  expect(await read()).toMatchObject({ board: { pinnedArticles: [{ id }] }, articles: { nodes: [{ locked: true }] } });
  await expect(author.comment(id)).rejects.toThrow(/locked/);
  await moderator.run(PIN, { id, pinned: false });
  await moderator.run(LOCK, { id, locked: false });
  expect(await read()).toMatchObject({ board: { pinnedArticles: [] }, articles: { nodes: [{ locked: false }] } });
  expect(await audited(4)).toEqual(
    ["PIN", "LOCK", "UNPIN", "UNLOCK"].map((action) => [action, moderator.id, id, null]),
  );
});

it("lets 20 of 22 racing pins through", async () => {
  const { board } = await newBoard();
  const ids = await Promise.all(Array.from({ length: 22 }, () => author.post({ board })));
  const results = await Promise.all(ids.map((id) => moderator.send(PIN, { id })));
  expect(results.flatMap(({ errors }) => errors?.[0].extensions.code ?? [])).toEqual(Array(2).fill("LIMIT_EXCEEDED"));
});

it("moves an article with its counts and rank, and without its pin", async () => {
  const { id, read } = await withRankedArticle();
  const [before, target] = [await read(), await newBoard()];
  await moderator.run(PIN, { id });
  await read();
  expect(await moderator.failure(MOVE, { id, board: "missing" })).toMatchObject({ code: "NOT_FOUND", field: "board" });
  expect(await moderator.run(MOVE, { id, board: target.board })).toEqual({
    moveArticle: { board: { slug: target.board } },
  });
  expect(await read()).toEqual(EMPTY);
  await expect.poll(target.read).toEqual(before);
  expect((await audited(1))[0].slice(0, 3)).toEqual(["MOVE", moderator.id, id]);
});

it("refuses members, and refuses moderators an admin's article", async () => {
  const [own, admins] = [await author.post(), await admin.post()];
  for (const action of [PIN, LOCK, MOVE, SET_ARTICLE_REMOVED]) {
    expect((await author.failure(action, { id: own, board: "general" })).code).toBe("FORBIDDEN");
    expect((await moderator.failure(action, { id: admins, board: "general" })).code).toBe("FORBIDDEN");
    expect((await moderator.failure(action, { id: "1", board: "general" })).code).toBe("NOT_FOUND");
  }
});

it("lets an admin close a board to members", async () => {
  const { board, boardId } = await newBoard();
  const update = `mutation ($board: String!) { updateBoard(slug: $board, name: "공지", postingRole: MODERATOR) { id } }`;
  const query = "query ($board: String!) { board(slug: $board) { name viewerCanPost } }";
  await author.at(reader).run(query, { board });
  expect((await moderator.failure(update, { board })).code).toBe("FORBIDDEN");
  expect((await admin.failure(CREATE_BOARD, { slug: board })).code).toBe("CONFLICT");
  await admin.run(update, { board });
  expect(await author.at(reader).run(query, { board })).toEqual({ board: { name: "공지", viewerCanPost: false } });
  await expect(author.post({ board })).rejects.toThrow(/FORBIDDEN/);
  await moderator.post({ board });
  expect(await audited(2)).toEqual(["CREATE_BOARD", "UPDATE_BOARD"].map((action) => [action, admin.id, boardId, null]));
});

it("deletes a board with all that is on it, only when told how many articles that is", async () => {
  const { board, commentId } = await withRankedArticle();
  const query = "query ($board: String!, $id: ID!) { board(slug: $board) { id } comment(id: $id) { id } }";
  await reader.run(query, { board, id: commentId });
  expect((await admin.failure(DELETE_BOARD, { slug: board, count: 0 })).code).toBe("CONFLICT");
  await admin.run(DELETE_BOARD, { slug: board, count: 1 });
  expect(await reader.run(query, { board, id: commentId })).toEqual({ board: null, comment: null });
  expect(await audited(1)).toEqual([["DELETE_BOARD", admin.id, undefined, board]]);
  await site.drained();
  expect(await site.differences()).toEqual([]);
});

it("counts removed articles among those that deleting a board would destroy", async () => {
  const { board } = await newBoard();
  await author.post({ board });
  await moderator.run(SET_ARTICLE_REMOVED, { id: await author.post({ board }), removed: true });
  expect(await admin.run(`{ board(slug: "${board}") { articleCount removedArticleCount } }`)).toEqual({
    board: { articleCount: 1, removedArticleCount: 1 },
  });
  expect(await admin.failure(DELETE_BOARD, { slug: board, count: 1 })).toMatchObject({
    code: "CONFLICT",
    message: expect.stringContaining("2 articles (1 of them removed)"),
  });
  await admin.run(DELETE_BOARD, { slug: board, count: 2 });
});

it("keeps a moderator from moving an article to a board where only admins post", async () => {
  const { board } = await newBoard();
  await admin.run(`mutation { updateBoard(slug: "${board}", postingRole: ADMIN) { id } }`);
  const id = await moderator.post();
  expect((await moderator.failure(MOVE, { id, board })).code).toBe("FORBIDDEN");
  await admin.run(MOVE, { id, board });
});
