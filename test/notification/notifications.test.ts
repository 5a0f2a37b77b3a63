import { appendEvent } from "@hotboard/prisma";
import { expect, it } from "vitest";
import { DELETE, runSchedule, SET_ARTICLE_REMOVED, SET_REMOVED } from "../comment/operations.ts";
import { useSite } from "../support/site.ts";
import { subscribe } from "../support/socket.ts";
import { holdLock } from "../writes/locking.ts";

const site = useSite();

const INBOX = `query ($first: Int! = 30, $after: String) { me {
  unreadNotificationCount
  notifications(first: $first, after: $after) {
    nodes { id kind read reason removedText createdAt article { title } comment { body } }
    pageInfo { hasNextPage endCursor }
  }
} }`;
const MARK = "mutation ($upTo: ID!) { markNotificationsRead(upTo: $upTo) { unreadNotificationCount user { name } } }";

async function inboxOf(member, page = {}) {
  await site.drained();
  const { me } = await member.run(INBOX, page);
  return { unread: me.unreadNotificationCount, ...me.notifications };
}

async function withArticle() {
  const [author, other] = [await site.member(), await site.member()];
  return { author, other, articleId: await author.post() };
}

it("tells of a comment on your article and of a reply to you, never of your own", async () => {
  const { author, other, articleId } = await withArticle();
  const own = await author.comment(articleId);
  await author.comment(articleId, { parentId: own });
  const first = await other.comment(articleId, { body: "comment" });
  await site.drained();
  await other.comment(articleId, { parentId: own, body: "reply" });
  await author.comment(articleId, { parentId: first, body: "answer" });

  const common = { article: { title: "A title" }, read: false, reason: null, removedText: null };
  expect(await inboxOf(author)).toMatchObject({
    unread: 2,
    nodes: [
      { ...common, kind: "REPLY", comment: { body: "reply" } },
      { ...common, kind: "COMMENT", comment: { body: "comment" } },
    ],
  });
  expect(await inboxOf(other)).toMatchObject({ unread: 1, nodes: [{ kind: "REPLY", comment: { body: "answer" } }] });
});

it("notifies once for an event that comes again, and not at all for an import", async () => {
  const { author, other, articleId } = await withArticle();
  const commentId = await other.comment(articleId);
  await site.drained();
  await site.db.transaction(async (tx) => {
    appendEvent(tx, { type: "comment.created", articleId, commentId });
    const [imported] = await tx.query(
      `INSERT INTO comment.comment (id, article_id, path, author_id, body, created_at)
       VALUES (7, $1, int8send(7), $2, 'old', now()) RETURNING id`,
      [articleId, other.id],
    );
    appendEvent(tx, { type: "comment.imported", articleId, commentId: imported.id });
  });
  expect(await inboxOf(author)).toMatchObject({ unread: 1, nodes: [{ kind: "COMMENT" }] });
});

it("shows removed text and the reason to its author alone, and withdraws the news of it", async () => {
  const { author, other, articleId } = await withArticle();
  const moderator = await site.member({ role: "MODERATOR" });
  const id = await other.comment(articleId, { body: "rude" });
  expect(await inboxOf(author)).toMatchObject({ unread: 1 });

  await moderator.run(SET_REMOVED, { id, reason: "Be kind" });
  await moderator.run(SET_REMOVED, { id: await moderator.comment(await moderator.post()) });
  expect(await inboxOf(author)).toMatchObject({ unread: 0, nodes: [] });
  expect(await inboxOf(moderator)).toMatchObject({ unread: 0, nodes: [] });
  expect((await inboxOf(other)).nodes).toMatchObject([
    { kind: "REMOVAL", removedText: "rude", reason: "Be kind", comment: null, article: { title: "A title" } },
  ]);

  await moderator.run(SET_REMOVED, { id, removed: false });
  expect((await inboxOf(author)).nodes).toMatchObject([{ kind: "COMMENT", removedText: null }]);
  await moderator.run(SET_ARTICLE_REMOVED, { id: articleId, reason: "Off topic" });
  expect(await inboxOf(author)).toMatchObject({
    unread: 1,
    nodes: [{ kind: "REMOVAL", removedText: "A title\n\nA body.", reason: "Off topic", article: null }],
  });
});

it("pages through a burst once each, and marks read only what was listed", async () => {
  const { author, other, articleId } = await withArticle();
  const ids = await Promise.all(Array.from({ length: 41 }, (_, i) => other.comment(articleId, { body: `${i}` })));
  await other.run(DELETE, { id: ids[0] });
  const first = await inboxOf(author);
  const second = await inboxOf(author, { after: first.pageInfo.endCursor });
  expect(new Set([...first.nodes, ...second.nodes].map(({ comment }) => comment.body)).size).toBe(40);
  expect([first.unread, first.pageInfo.hasNextPage, second.pageInfo.hasNextPage]).toEqual([40, true, false]);

  await other.comment(articleId);
  await site.drained();
  const marked = { markNotificationsRead: { unreadNotificationCount: 1, user: { name: author.name } } };
  expect(await author.run(MARK, { upTo: first.nodes[0].id })).toEqual(marked);
  expect(await author.run(MARK, { upTo: second.nodes[0].id })).toEqual(marked);
  expect((await inboxOf(author, { first: 2 })).nodes.map(({ read }) => read)).toEqual([false, true]);

  expect(await other.failure(MARK, { upTo: first.nodes[0].id })).toMatchObject({ code: "NOT_FOUND", field: "upTo" });
  expect(await author.failure(MARK, { upTo: "x" })).toMatchObject({ code: "BAD_USER_INPUT", field: "upTo" });
  expect(await author.failure(INBOX, { after: "x" })).toMatchObject({ code: "BAD_USER_INPUT", field: "after" });
});

it("pushes the unread count to a socket on another gateway as it rises and falls", async () => {
  const { author, other, articleId } = await withArticle();
  await using live = subscribe(author.at(await site.addGateway()), "subscription { me { unreadNotificationCount } }");
  const unread = () => live.data?.me.unreadNotificationCount;
  await expect.poll(unread).toBe(0);
  await other.comment(articleId);
  await expect.poll(unread).toBe(1);
  await author.run(MARK, { upTo: (await inboxOf(author)).nodes[0].id });
  await expect.poll(unread).toBe(0);
});

it("notifies others while an account is locked, and its owner afterwards", async () => {
  const [held, free] = [await withArticle(), await withArticle()];
  const moderator = await site.member({ role: "MODERATOR" });
  const own = await held.author.comment(held.articleId);
  {
    await using _lock = await holdLock(site, "SELECT FROM account.user WHERE id = $1 FOR UPDATE", [held.author.id]);
    await held.other.comment(held.articleId);
    await moderator.run(SET_REMOVED, { id: own });
    await free.other.comment(free.articleId);
    await expect.poll(async () => (await free.author.run(INBOX)).me.unreadNotificationCount).toBe(1);
  }
  expect((await inboxOf(held.author)).nodes.map(({ kind }) => kind).toSorted()).toEqual(["COMMENT", "REMOVAL"]);
});

it("prunes notifications after 90 days, and the rest with their account", async () => {
  const { author, other, articleId } = await withArticle();
  await other.comment(articleId, { body: "old" });
  await site.drained();
  await site.db.query(
    "UPDATE notification.notification SET id = id - (91 * 86400000::bigint << 20) WHERE recipient_id = $1",
    [author.id],
  );
  await other.comment(articleId, { body: "new" });
  await runSchedule(site, "prune-notifications");
  expect(await inboxOf(author)).toMatchObject({ unread: 1, nodes: [{ comment: { body: "new" } }] });

  await author.run("mutation { deleteAccount(mode: KEEP_POSTS) }");
  await other.comment(articleId);
  await site.drained();
  expect(await site.db.query("SELECT FROM notification.notification WHERE article_id = $1", [articleId])).toEqual([]);
});
