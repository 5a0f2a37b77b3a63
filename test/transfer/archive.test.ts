import { readdir, readFile, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { exportSite, restoreSite } from "@hotboard/transfer";
import sharp from "sharp";
import { expect, it } from "vitest";
import { runHotboard } from "../support/process.ts";
import { startSite, useSite } from "../support/site.ts";
import { articlesOf, importContent, jsonLines, redirectOf, rowCounts } from "./importing.ts";

const site = useSite();

const EVERYTHING = `{
  site { timeZone }
  boards { id slug articleCount pinnedArticles { id } }
  articlePage(board: "general") { totalCount nodes { id } }
  articles { nodes {
    id title body createdAt editedAt author { id name ban { reason } } likeCount viewCount commentCount viewerHasLiked
    comments { nodes { id body deleted depth likeCount } }
  } }
  allTime: hotArticles(period: ALL_TIME) { points article { id } }
  rising: hotArticles(period: RISING) { points article { id } }
  search(query: "검색") { nodes { article { id } } }
  importedArticle(sourceId: "old") { id }
  reports { nodes { id reason } }
  auditLog { nodes { id action } }
  me { id notifications { nodes { id kind read } } }
}`;

const exportOf = async ({ hotboard, dir }, options?) => {
  const file = join(dir, "copy.gz");
  await exportSite({ db: hotboard.db, domains: hotboard.domains.all }, file, options);
  return file;
};

it("restores a site that answers the same and exports the same", async () => {
  const admin = await site.member({ name: "Admin", role: "ADMIN", password: "a long password" });
  const reader = await site.member();
  const png = await sharp({ create: { width: 4, height: 4, channels: 3, background: "red" } })
    .png()
    .toBuffer();
  const image = await (
    await admin.fetch("/images", { method: "POST", headers: { "content-type": "image/png" }, body: png })
  ).json();
  const id = await admin.post({ title: "검색을 해요", body: `tab\t\\N\n\\.\nEND\r\n![](${image.url})` });
  const commentId = await reader.comment(id);
  await admin.comment(id, { parentId: commentId });
  await admin.like(id);
  await reader.run('mutation ($id: ID!) { report(kind: ARTICLE, targetId: $id, reason: "Rude") }', { id });
  await reader.run("mutation ($commentId: ID!) { setCommentLike(id: $commentId, liked: true) { id } }", { commentId });
  await admin.run('mutation ($id: ID!) { banUser(userId: $id, reason: "Rude") { id } }', { id: reader.id });
  const imported = jsonLines([{ id: "old", title: "Old", url: "/old", author: "Imported", likes: 4, views: 9 }]);
  await importContent(site, "jsonl", imported, { board: "old" });
  await site.drained();
  await site.guest().view(id);

  const file = join(site.dir, "site.hotboard");
  expect(await runHotboard(["export", file], site.env)).toMatchObject({ code: 0 });
  expect((await stat(file)).mode & 0o777).toBe(0o600);

  await using copy = await startSite({ workers: false });
  expect(await runHotboard(["import", "hotboard", file], copy.env)).toMatchObject({
    code: 0,
    stderr: expect.not.stringContaining("hotboard:"),
  });
  expect(gunzipSync(await readFile(await exportOf(copy))).toString()).toBe(gunzipSync(await readFile(file)).toString());
  await site.drained();
  const answers = await admin.run(EVERYTHING);
  expect(answers.articles.nodes).toMatchObject([{ likeCount: 4 }, { likeCount: 1, viewCount: 1, commentCount: 2 }]);
  await expect.poll(() => admin.at(copy).run(EVERYTHING)).toEqual(answers);
  expect(await copy.differences()).toEqual([]);

  await copy.guest().run('mutation { signIn(name: "Admin", password: "a long password") { token } }');
  expect((await copy.guest().fetch(new URL(image.url, copy.url).pathname)).status).toBe(200);
  expect(await redirectOf(copy, "/old")).toBe(await redirectOf(site, "/old"));
  expect((await importContent(copy, "jsonl", imported, { board: "old" })).text).toContain("already imported");
  await admin.at(copy).comment(id);
  await expect(restoreSite(copy.db, file)).rejects.toMatchObject({ extensions: { code: "CONFLICT" } });
});

it("copies one moment, while writers go on", async () => {
  const writer = await site.member();
  await writer.post({ title: "Before the copy" });
  let exporting;
  // The export waits at this table, which comes before the comments.
  await site.db.transaction(async (tx) => {
    await tx.client.query("LOCK TABLE article.old_address");
    exporting = exportOf(site);
    await expect
      .poll(() =>
        site.db.query("SELECT FROM pg_locks WHERE NOT granted AND relation = 'article.old_address'::regclass"),
      )
      .toHaveLength(1);
    await writer.comment(await writer.post(), { body: "During the copy" });
  });
  const text = gunzipSync(await readFile(await exporting)).toString();
  expect([text.includes("Before the copy"), text.includes("During the copy")]).toEqual([true, false]);
});

it("leaves no file when it is interrupted", async () => {
  await (await site.member()).post();
  const before = await readdir(site.dir);
  await expect(
    exportSite({ db: site.db, domains: [] }, join(site.dir, "stopped"), {
      signal: AbortSignal.abort(new Error("Stop.")),
    }),
  ).rejects.toThrow("Stop.");
  expect(await readdir(site.dir)).toEqual(before);
  await (await site.member()).post();
});

/** Every later Hotboard must restore this as it stands. */
const VERSION_1 = `{"format":"hotboard","version":1,"timeZone":"Europe/Paris"}
{"table":"article.board","columns":["id","name","\\"position\\"","slug"]}
1048576\tFirst\t0\tfirst
\\.
{"table":"article.article","columns":["board_id","body","created_at","id","title"]}
1048576\tA\\nB\t2001-02-03 04:05:06+00\t2097152\tKept
\\.
END
`;

it("refuses a truncated, damaged or newer file before writing, and restores the first version of the format", async () => {
  await using empty = await startSite({ workers: false });
  const file = join(empty.dir, "copy");
  const whole = gzipSync(VERSION_1);
  const before = await rowCounts(empty);
  for (const [content, message] of [
    [whole.subarray(0, 60), "truncated"],
    [whole.subarray(0, -1), "truncated"],
    [Buffer.from(whole).fill(0, whole.length - 8, whole.length - 4), "damaged"],
    [gzipSync(VERSION_1.replace("END\n", "")), "truncated"],
    [gzipSync(VERSION_1.replace('"version":1', '"version":999')), "newer Hotboard"],
    [gzipSync(VERSION_1.replace('"title"', '"title); DROP TABLE x; --"')), "does not have"],
    [gzipSync("title,body\n"), "not a file that"],
    ["plain text", "not a gzip file"],
  ]) {
    await writeFile(file, content);
    await expect(restoreSite(empty.db, file)).rejects.toThrow(message);
  }
  expect(await rowCounts(empty)).toEqual(before);

  await writeFile(file, whole);
  expect(await restoreSite(empty.db, file)).toMatchObject({ timeZone: "Europe/Paris" });
  expect(await articlesOf(empty, "first")).toMatchObject([{ id: "2097152", title: "Kept", body: "A\nB" }]);
  expect(await empty.guest().run("{ boards { slug articleCount } }")).toEqual({
    boards: [{ slug: "first", articleCount: 1 }],
  });
});
