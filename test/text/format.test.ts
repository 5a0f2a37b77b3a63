import { hash } from "node:crypto";
import { join } from "node:path";
import { exportSite, restoreSite } from "@hotboard/transfer";
import { expect, it, vi } from "vitest";
import { FORMATS } from "../../transfer/src/readers/formats.ts";
import { searchTools } from "../search/searching.ts";
import { startSite, useSite } from "../support/site.ts";
import { importContent } from "../transfer/importing.ts";
import { elementsOf } from "./reading.ts";

const site = useSite({ workers: false });
const tools = searchTools(site);

const body = "**별** [글](/hidden)";
const asText = { format: "TEXT", body, bodyHtml: `<p>${body}</p>\n` };
const FIELDS = "format body bodyHtml";
const read = async (reader, id) =>
  (await reader.run(`{ article(id: "${id}") { ${FIELDS} excerpt comments { nodes { ${FIELDS} } } } }`)).article;
const edit = async (author, id, input) =>
  (
    await author.run(
      `mutation ($input: UpdateArticleInput!) { updateArticle(id: "${id}", input: $input) { ${FIELDS} } }`,
      { input },
    )
  ).updateArticle;

async function posted() {
  const author = await site.member();
  const id = await author.post({ body, format: "TEXT" });
  return { author, id, commentId: await author.comment(id, { body, format: "TEXT" }) };
}

it("shows TEXT as typed in an article, its excerpt, a comment and a preview", async () => {
  const { author, id } = await posted();
  expect(await read(site.guest(), id)).toEqual({ ...asText, excerpt: body, comments: { nodes: [asText] } });
  expect(await author.run(`{ text: renderMarkdown(body: "*a*", format: TEXT) renderMarkdown(body: "*a*") }`)).toEqual({
    text: "<p>*a*</p>\n",
    renderMarkdown: "<p><em>a</em></p>\n",
  });
});

it("keeps the format through an edit that names none, and changes it in one that does", async () => {
  const { author, id, commentId } = await posted();
  const editComment = async (more) =>
    (await author.run(`mutation { updateComment(id: "${commentId}", body: "${body}" ${more}) { ${FIELDS} } }`))
      .updateComment;
  expect(await edit(author, id, { body, expectedVersion: 1 })).toEqual(asText);
  expect(await editComment("")).toEqual(asText);

  const asMarkdown = { format: "MARKDOWN", body, bodyHtml: expect.stringContaining("<strong>별</strong>") };
  expect(await edit(author, id, { format: "MARKDOWN", expectedVersion: 2 })).toEqual(asMarkdown);
  expect(await editComment("format: MARKDOWN")).toEqual(asMarkdown);
  expect(await read(site.guest(), id)).toEqual({ ...asMarkdown, excerpt: "별 글", comments: { nodes: [asMarkdown] } });
});

it("takes a retry in another format for other content", async () => {
  const author = await site.member();
  await author.post({ body, format: "TEXT", idempotencyKey: "once" });
  await expect(author.post({ body, idempotencyKey: "once" })).rejects.toThrow("CONFLICT");
});

it("recognises the retry of a post that version 0.1.0 took", async () => {
  const author = await site.member();
  const content = { board: "general", title: "Once", body };
  const id = await author.post(content);
  await site.db.query(
    "INSERT INTO core.idempotency_key (user_id, key, fingerprint, result_id) VALUES ($1, 'old', $2, $3)",
    [author.id, hash("sha256", JSON.stringify(content), "base64url"), id],
  );
  expect(await author.post({ ...content, idempotencyKey: "old" })).toBe(id);
});

it("searches what the format shows", async () => {
  const { author, id, commentId } = await posted();
  const found = async (scope) => {
    await tools.index();
    const { nodes } = await tools.search("hidden", { scope, author: author.name });
    return nodes.map(({ article, comment }) => (comment ?? article).id);
  };
  expect([await found("TITLE_AND_BODY"), await found("COMMENTS")]).toEqual([[id], [commentId]]);
  await edit(author, id, { format: "MARKDOWN", expectedVersion: 1 });
  expect(await found("TITLE_AND_BODY")).toEqual([]);
  await edit(author, id, { format: "TEXT", expectedVersion: 2 });
  expect(await found("TITLE_AND_BODY")).toEqual([id]);
});

it("tells a moderator the format of what was removed", async () => {
  const { commentId } = await posted();
  const moderator = await site.member({ role: "MODERATOR" });
  await moderator.run(`mutation { setCommentRemoved(id: "${commentId}", removed: true, reason: "because") }`);
  expect(await moderator.run("{ removedContent { nodes { body format } } }")).toEqual({
    removedContent: { nodes: [{ body, format: "TEXT" }] },
  });
});

it("exports and restores the format", async () => {
  const { id } = await posted();
  await using copy = await startSite({ workers: false });
  const file = join(site.dir, "site.hotboard");
  await exportSite({ db: site.db, domains: site.hotboard.domains.all }, file);
  await restoreSite(copy.db, file);
  expect(await read(copy.guest(), id)).toEqual(await read(site.guest(), id));
});

it("imports the entries that a reader marks as TEXT, and leaves their links as typed", async () => {
  const post = { row: 1, author: null, createdAt: 0, format: "TEXT" } as const;
  const linking = "[글](https://old.example/1)";
  using _ = vi.spyOn(FORMATS.jsonl, "read").mockImplementation(async function* () {
    yield [
      { ...post, kind: "article", sourceId: "1", title: "", body, urls: ["https://old.example/1"] },
      { ...post, kind: "comment", sourceId: "2", articleId: "1", parentId: null, body: linking },
    ];
  });
  const [{ id, title }] = await (await importContent(site, "jsonl", "")).articles();
  expect({ title, ...(await read(site.guest(), id)) }).toMatchObject({
    title: body,
    ...asText,
    comments: { nodes: [{ format: "TEXT", body: linking }] },
  });
});

it("gives the same footnote in three posts of one page three ids", async () => {
  const author = await site.member();
  const noted = { body: "글[^1]\n\n[^1]: 주석" };
  const id = await author.post(noted);
  await Promise.all([author.comment(id, noted), author.comment(id, noted)]);
  const { bodyHtml, comments } = await read(author, id);
  const items = elementsOf(bodyHtml + comments.nodes.map((comment) => comment.bodyHtml).join(""));
  expect(new Set(items.filter(({ tag }) => tag === "li").map((item) => item.id)).size).toBe(3);
});
