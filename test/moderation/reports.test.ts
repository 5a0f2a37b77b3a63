import { expect, it } from "vitest";
import { DELETE, SET_ARTICLE_REMOVED, SET_REMOVED } from "../comment/operations.ts";
import { useSite } from "../support/site.ts";

// Nothing here may wait for a worker.
const site = useSite({ workers: false });

const TARGET = "kind targetId articleId author { id } title body removed";
const REPORT = `mutation ($kind: TargetKind!, $targetId: ID!, $reason: String! = "Spam") {
  report(kind: $kind, targetId: $targetId, reason: $reason)
}`;
const RESOLVE = "mutation ($id: ID!) { resolveReport(id: $id) { resolved } }";
const REPORTS = `query ($resolved: Boolean! = false) {
  reports(resolved: $resolved) { nodes { id reason resolved createdAt reporter { name } target { ${TARGET} } } }
}`;
const REMOVED = `query ($after: String) {
  removedContent(first: 2, after: $after) { nodes { ${TARGET} } pageInfo { hasNextPage endCursor } }
}`;
const AUDIT = "{ auditLog(first: 2) { nodes { action actor { id } target { targetId } } } }";

async function withPosts() {
  const [author, reader] = [await site.member(), await site.member()];
  const moderator = await site.member({ role: "MODERATOR" });
  const articleId = await author.post();
  const report = async (kind, targetId, by = reader) => (await by.run(REPORT, { kind, targetId })).report;
  const queue = async (ids, resolved = false) =>
    (await moderator.run(REPORTS, { resolved })).reports.nodes.filter(({ id }) => ids.includes(id));
  return { author, reader, moderator, articleId, commentId: await author.comment(articleId), report, queue };
}

it("queues reports of every kind of target, newest first", async () => {
  const { author, reader, articleId, commentId, report, queue } = await withPosts();
  const { board } = await reader.run('{ board(slug: "general") { id name } }');
  const ids = [
    await report("BOARD", board.id),
    await report("USER", author.id),
    await report("COMMENT", commentId),
    await report("ARTICLE", articleId),
  ];
  const post = { articleId, author: { id: author.id }, title: "A title", removed: false };
  expect(await queue(ids)).toMatchObject([
    { reason: "Spam", reporter: { name: reader.name }, target: { ...post, kind: "ARTICLE", body: "A body." } },
    { target: { ...post, kind: "COMMENT", targetId: commentId, body: "A comment." } },
    { target: { kind: "USER", title: author.name, author: { id: author.id }, articleId: null } },
    { target: { kind: "BOARD", title: board.name, author: null } },
  ]);
  await author.run(DELETE, { id: commentId });
  expect(await queue([ids[2]])).toMatchObject([{ target: null }]);
});

it("keeps one open report for each reporter and target, and audits its resolution once", async () => {
  const { moderator, articleId, report, queue } = await withPosts();
  const [id, ...repeats] = await Promise.all([1, 2, 3].map(() => report("ARTICLE", articleId)));
  expect(repeats).toEqual([id, id]);
  for (const _ of [1, 2]) expect(await moderator.run(RESOLVE, { id })).toEqual({ resolveReport: { resolved: true } });
  const { auditLog } = await moderator.run(AUDIT);
  expect(auditLog.nodes.filter(({ target }) => target?.targetId === articleId)).toMatchObject([
    { action: "RESOLVE_REPORT", actor: { id: moderator.id } },
  ]);
  const again = await report("ARTICLE", articleId);
  expect(await queue([id, again])).toMatchObject([{ id: again }]);
  expect(await queue([id, again], true)).toMatchObject([{ id }]);
});

it("resolves a target's reports with its removal, even those that race it, and for good", async () => {
  const { moderator, articleId, commentId, report, queue } = await withPosts();
  const crowd = await Promise.all(Array.from({ length: 8 }, () => site.member()));
  for (const [kind, targetId, remove] of [
    ["COMMENT", commentId, SET_REMOVED],
    ["ARTICLE", articleId, SET_ARTICLE_REMOVED],
  ]) {
    const first = await report(kind, targetId);
    const removal = moderator.run(remove, { id: targetId });
    const racing = await Promise.all(crowd.map((member) => member.send(REPORT, { kind, targetId })));
    await removal;
    const ids = [first, ...racing.flatMap(({ data }) => data.report ?? [])];
    expect(await queue(ids)).toEqual([]);
    expect(await queue([first], true)).toMatchObject([{ target: { removed: true, body: expect.any(String) } }]);
    await moderator.run(remove, { id: targetId, removed: false });
    expect(await queue(ids)).toEqual([]);
  }
});

it("lists removed articles and comments together, latest removal first", async () => {
  const { author, moderator, articleId, commentId } = await withPosts();
  const [restored, deletedArticle] = [await author.post(), await author.post()];
  const later = await author.comment(restored);
  await moderator.run(SET_REMOVED, { id: later });
  await moderator.run(SET_ARTICLE_REMOVED, { id: articleId });
  await moderator.run(SET_REMOVED, { id: commentId });
  await moderator.run(SET_ARTICLE_REMOVED, { id: restored });
  await moderator.run(SET_ARTICLE_REMOVED, { id: restored, removed: false });
  await moderator.run(SET_REMOVED, { id: await author.comment(deletedArticle) });
  await author.run("mutation ($id: ID!) { deleteArticle(id: $id) }", { id: deletedArticle });

  const first = (await moderator.run(REMOVED)).removedContent;
  const second = (await moderator.run(REMOVED, { after: first.pageInfo.endCursor })).removedContent;
  expect([...first.nodes, ...second.nodes].map(({ targetId }) => targetId)).toEqual([commentId, articleId, later]);
  expect([first.pageInfo.hasNextPage, second.pageInfo.hasNextPage]).toEqual([true, false]);
});

it("refuses members the moderators' lists, and names the cause of bad input", async () => {
  const { reader, moderator, articleId, commentId } = await withPosts();
  for (const query of [REPORTS, REMOVED, AUDIT]) expect((await reader.failure(query)).code).toBe("FORBIDDEN");
  const refusals = [
    await reader.failure(REPORT, { kind: "ARTICLE", targetId: commentId }),
    await reader.failure(REPORT, { kind: "USER", targetId: "me" }),
    await reader.failure(REPORT, { kind: "ARTICLE", targetId: articleId, reason: " " }),
    await moderator.failure(RESOLVE, { id: "1" }),
    await moderator.failure(REMOVED, { after: "x" }),
  ];
  expect(refusals.map(({ code, field }) => `${code} ${field}`)).toEqual([
    "NOT_FOUND targetId",
    "BAD_USER_INPUT targetId",
    "BAD_USER_INPUT reason",
    "NOT_FOUND id",
    "BAD_USER_INPUT after",
  ]);
});

it("keeps the reports and audit entries of a deleted account, without the account", async () => {
  const { moderator, articleId, commentId, report, queue } = await withPosts();
  const leaver = await site.member({ role: "MODERATOR" });
  const id = await report("ARTICLE", articleId, leaver);
  await leaver.run(SET_REMOVED, { id: commentId });
  await leaver.run("mutation { deleteAccount(mode: DELETE_POSTS) }");
  expect(await queue([id])).toMatchObject([{ reporter: null }]);
  expect((await moderator.run(AUDIT)).auditLog.nodes[0]).toEqual({
    action: "REMOVE",
    actor: null,
    target: { targetId: commentId },
  });
});
