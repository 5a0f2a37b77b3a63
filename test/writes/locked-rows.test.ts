import { expect, it } from "vitest";
import { outcome } from "../account/operations.ts";
import { addBoard, members } from "../support/counters.ts";
import { useSite } from "../support/site.ts";
import { holdLock, lockArticle } from "./locking.ts";

const site = useSite({ workers: false, env: { HOTBOARD_DATABASE_POOL: "4" } });

const EDIT = 'mutation ($id: ID!) { updateArticle(id: $id, input: { title: "New", expectedVersion: 1 }) { id } }';
const LOCK = "mutation ($id: ID!) { setArticleLocked(id: $id, locked: false) { id } }";

let boards = 0;

async function populate() {
  const board = `board-${++boards}`;
  const admin = await addBoard(site, board);
  const member = await site.member();
  const article = await member.post({ board });
  await member.comment(article, { idempotencyKey: "key" });
  await member.like(article);
  return { board, admin, member, article };
}

/** Writes of every kind that need none of the locked rows, and a read that no cache has. */
async function useElsewhere({ board, member, article }) {
  await Promise.all([member.post({ board }), member.comment(article), member.like(article, false)]);
  await member.run(EDIT, { id: article });
  expect((await member.run("{ me { likedArticles { nodes { id } } } }")).me.likedArticles.nodes).toEqual([]);
}

const comment = ({ member, article }) => member.comment(article, { idempotencyKey: "key" });
const post = ({ member, board }) => member.post({ board });
const OF_BOARD = "(SELECT id FROM article.board WHERE slug = $1)";

it.each([
  ["an article", "article.article WHERE id = $1", ({ article }) => article, comment],
  ["a thread", "comment.thread WHERE article_id = $1", ({ article }) => article, comment],
  ["an idempotency key", "core.idempotency_key WHERE user_id = $1", ({ member }) => member.id, comment],
  ["a commenter's account", "account.user WHERE id = $1", ({ member }) => member.id, comment],
  ["a poster's account", "account.user WHERE id = $1", ({ member }) => member.id, post],
  ["a board", "article.board WHERE slug = $1", ({ board }) => board, post],
  ["a page range", `article.page_range WHERE board_id = ${OF_BOARD}`, ({ board }) => board, post],
])("delays only the write that needs %s", async (_, rows, keyOf, write) => {
  const [held, free] = await Promise.all([populate(), populate()]);
  let waiting;
  let answered = false;
  {
    await using _lock = await holdLock(site, `SELECT FROM ${rows} FOR UPDATE`, [keyOf(held)]);
    waiting = write(held).finally(() => (answered = true));
    await useElsewhere(free);
    expect(answered).toBe(false);
  }
  expect(await waiting).toMatch(/^\d+$/);
  expect(await site.db.query("SELECT FROM comment.comment WHERE article_id = $1", [held.article])).toHaveLength(1);
});

it("serves reads and other writes while ten times as many writes wait as the pool has connections", async () => {
  const [held, free] = await Promise.all([populate(), populate()]);
  const reporters = await members(site, 10);
  const report = 'mutation ($id: ID!) { report(kind: ARTICLE, targetId: $id, reason: "spam") }';
  const id = held.article;
  let waiting;
  {
    await using _lock = await lockArticle(site, id);
    waiting = [
      ...Array.from({ length: 15 }, () => outcome(held.member, EDIT, { id })),
      ...Array.from({ length: 15 }, () => outcome(held.admin, LOCK, { id })),
      ...reporters.map((reporter) => outcome(reporter, report, { id })),
    ];
    await useElsewhere(free);
  }
  expect((await Promise.all(waiting)).toSorted()).toEqual([...Array(14).fill("CONFLICT"), ...Array(26).fill("OK")]);
});

it("takes posts and comments elsewhere while a board's deletion waits, and then refuses that board's", async () => {
  const [held, free] = await Promise.all([populate(), populate()]);
  const deletion = "mutation ($slug: String!) { deleteBoard(slug: $slug, expectedArticleCount: 1) }";
  let deleted;
  {
    await using _lock = await lockArticle(site, held.article);
    deleted = outcome(held.admin, deletion, { slug: held.board });
    await useElsewhere(free);
  }
  expect(await deleted).toBe("OK");
  await expect(post(held)).rejects.toThrow("NOT_FOUND");
  expect(await site.db.query("SELECT FROM article.article WHERE id = $1", [held.article])).toEqual([]);
});
