// Run at each release: fills a new data folder, and keeps its dump, its export and its answers under fixtures/VERSION.
import assert from "node:assert/strict";
import { mkdir, mkdtempDisposable, readFile, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import manifest from "../../package.json" with { type: "json" };
import { newImage } from "../image/pictures.ts";
import { Client } from "../support/client.ts";
import { runPostgresTool } from "../support/database.ts";
import { runHotboard, spawnHotboard } from "../support/process.ts";

const PASSWORD = "a fixture's password";
const QUERY = `{
  site { timeZone }
  boards { id slug name articleCount pinnedArticles { id } }
  articlePage(board: "general") { totalCount nodes { id } }
  articles { nodes {
    id title body createdAt editedAt locked author { id name role ban { reason } }
    likeCount viewCount commentCount viewerHasLiked
    comments { nodes { id body deleted depth likeCount author { name } } }
  } }
  hotArticles(period: ALL_TIME) { points article { id } }
  search(query: "냉장고") { nodes { article { id } } }
  importedArticle(sourceId: "7") { id }
  reports { nodes { id reason } }
  auditLog { nodes { id action } }
  me { id likedArticles { nodes { id } } notifications { nodes { id kind read } } }
}`;

await using data = await mkdtempDisposable(join(tmpdir(), "hotboard-release-"));
const env = { HOTBOARD_DATA_DIR: data.path, PORT: "0", HOTBOARD_TIME_ZONE: "Asia/Seoul" };
async function hotboard(...args) {
  const { code, stderr } = await runHotboard(args, env, { input: PASSWORD });
  assert.equal(code, 0, stderr);
}

await using server = spawnHotboard(["start"], env);
const guest = new Client(await server.ready());
async function addUser(name, role) {
  await hotboard("user", "add", name, "--role", role, "--password-stdin");
  return guest.signIn(name, PASSWORD);
}
const [admin, member] = [await addUser("admin", "admin"), await addUser("회원", "member")];

const image = await newImage(admin);
const id = await admin.post({ title: "냉장고를 샀어요", body: `**Cold** 😀\n\n${image.markdown}` });
const [notice, spam] = [await admin.post({ title: "Notice" }), await member.post({ title: "Spam" })];
const comment = await member.comment(id, { body: "축하해요" });
await admin.comment(id, { parentId: comment });
const deleted = await member.comment(id, { body: "Deleted later" });
await admin.comment(id, { parentId: deleted });
await Promise.all([admin.like(id), member.like(id), guest.view(id)]);
await member.run(`mutation {
  deleteComment(id: "${deleted}")
  report(kind: ARTICLE, targetId: "${notice}", reason: "Outdated")
}`);
await admin.run(`mutation {
  updateArticle(id: "${notice}", input: { body: "Edited", expectedVersion: 1 }) { id }
  setCommentLike(id: "${comment}", liked: true) { id }
  setArticlePinned(id: "${notice}", pinned: true) { id }
  setArticleLocked(id: "${notice}", locked: true) { id }
  setArticleRemoved(id: "${spam}", removed: true, reason: "Spam")
  banUser(userId: "${member.id}", reason: "Spam") { id }
}`);
const table = join(data.path, "old.csv");
await writeFile(table, "id,url,title,author,createdAt,likes,views\n7,/old/7,An old post,writer,2019-03-04,4,9\n");
await hotboard("import", "csv", table, "--board", "old");

// Views reach PostgreSQL within 5 s, and `check` drains the events that follow.
await sleep(6000);
await hotboard("check");

const folder = join(import.meta.dirname, "fixtures", manifest.version);
await mkdir(folder, { recursive: true });
const sockets = await readFile(join(data.path, "sockets"), "utf8");
const dump = ["--format=custom", "--no-owner", "--file", join(folder, "site.dump")];
await runPostgresTool("pg_dump", [...dump, `postgresql://hotboard@localhost/postgres?host=${sockets}/pg`]);
await hotboard("export", join(folder, "site.hotboard"));
const record = { name: admin.name, password: PASSWORD, image: image.url, query: QUERY, data: await admin.run(QUERY) };
await writeFile(join(folder, "answers.json"), `${JSON.stringify(record, null, 2)}\n`);
