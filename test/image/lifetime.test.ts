import { join } from "node:path";
import { exportSite, restoreSite } from "@hotboard/transfer";
import { drain } from "@hotboard/workers";
import { beforeAll, expect, it } from "vitest";
import { startSite, useSite } from "../support/site.ts";
import { newImage, statusOf } from "./pictures.ts";

// No workers: what is served must not wait for them.
const site = useSite({ workers: false });
let reader, moderator, domain;
beforeAll(async () => {
  reader = site.guest().at(await site.addGateway());
  moderator = await site.member({ role: "MODERATOR" });
  domain = site.hotboard.domains.all.find(({ name }) => name === "image");
});

const status = (image) => statusOf(reader, image);
const remove = (kind, id, removed = true) =>
  moderator.run(`mutation { set${kind}Removed(id: "${id}", removed: ${removed}, reason: "because") }`);
const erase = (author, kind, id) => author.run(`mutation { delete${kind}(id: "${id}") }`);
const edit = (author, id, body, expectedVersion) =>
  author.run("mutation ($id: ID!, $input: UpdateArticleInput!) { updateArticle(id: $id, input: $input) { id } }", {
    id,
    input: { body, expectedVersion },
  });

async function posted() {
  const author = await site.member();
  const image = await newImage(author);
  return { author, image, id: await author.post({ body: image.markdown }) };
}

/** Moves every image into the past, and sweeps. */
async function after(time) {
  await drain(site.db, domain.consumers[0]);
  await site.db.query(
    "UPDATE image.image SET created_at = created_at - $1::interval, sweep_at = sweep_at - $1::interval",
    [time],
  );
  await domain.schedules[0].run();
}

const isStored = async ({ url }) =>
  (await site.db.query("SELECT FROM image.image WHERE '/images/' || id = $1", [url])).length > 0;

it("stops serving a previewed image whose post is deleted before any worker has seen it", async () => {
  const author = await site.member();
  const image = await newImage(author);
  expect(await status(image)).toBe(200);
  await erase(author, "Article", await author.post({ body: image.markdown }));
  expect(await status(image)).toBe(404);
});

it("follows an article's removal and restoration at once, even for a reader who has the image", async () => {
  const { image, id } = await posted();
  const { headers } = await reader.fetch(image.url, { method: "HEAD" });
  await remove("Article", id);
  expect((await reader.fetch(image.url, { headers: { "if-none-match": headers.get("etag") } })).status).toBe(404);
  await remove("Article", id, false);
  expect(await status(image)).toBe(200);
});

it("follows a comment, and the article that it is on", async () => {
  const author = await site.member();
  const image = await newImage(author);
  const articleId = await (await site.member()).post();
  const id = await author.comment(articleId, { body: `![](${site.url}${image.url})` });
  const seen = [await status(image)];
  for (const step of [
    () => remove("Comment", id),
    () => remove("Comment", id, false),
    () => remove("Article", articleId),
    () => remove("Article", articleId, false),
    () => erase(author, "Comment", id),
  ]) {
    await step();
    seen.push(await status(image));
  }
  expect(seen).toEqual([200, 404, 200, 404, 200, 404]);
});

it("follows edits that drop an image and bring it back", async () => {
  const { author, image, id } = await posted();
  expect(await status(image)).toBe(200);
  await edit(author, id, "No picture.", 1);
  expect(await status(image)).toBe(404);
  await edit(author, id, image.markdown, 2);
  expect(await status(image)).toBe(200);
});

it("is held by plain text only through an address that becomes a link", async () => {
  const { author, image, id } = await posted();
  await author.post({ body: image.markdown, format: "TEXT" });
  await erase(author, "Article", id);
  expect(await status(image)).toBe(404);
  await author.post({ body: `See ${site.url}${image.url}`, format: "TEXT" });
  expect(await status(image)).toBe(200);
});

it("serves an image again at once when its owner posts it anew", async () => {
  const { author, image, id } = await posted();
  await erase(author, "Article", id);
  expect(await status(image)).toBe(404);
  await author.post({ body: image.markdown });
  expect(await status(image)).toBe(200);
});

it("is kept alive by its owner's other post, but not by anyone else's", async () => {
  const { author, image, id } = await posted();
  const second = await author.post({ body: image.markdown });
  await (await site.member()).post({ body: image.markdown });
  await erase(author, "Article", id);
  expect(await status(image)).toBe(200);
  await erase(author, "Article", second);
  expect(await status(image)).toBe(404);
});

it("goes with its owner's account and posts", async () => {
  const { author, image } = await posted();
  expect(await status(image)).toBe(200);
  await author.run("mutation { deleteAccount(mode: DELETE_POSTS) }");
  expect([await status(image), await isStored(image)]).toEqual([404, false]);
});

it("stays in the posts that a deleted account leaves, for as long as they do", async () => {
  const { author, image, id } = await posted();
  const [inComment, inRemoved, draft] = [await newImage(author), await newImage(author), await newImage(author)];
  const host = await site.member();
  const hostArticle = await host.post();
  await author.comment(hostArticle, { body: inComment.markdown });
  const removed = await author.post({ body: inRemoved.markdown });
  await remove("Article", removed);
  // As if the process had died between a post's commit and its links.
  await site.db.query("DELETE FROM image.image_use WHERE article_id = $1", [id]);

  await author.run("mutation { deleteAccount(mode: KEEP_POSTS) }");
  expect(await isStored(draft)).toBe(false);
  expect(await site.db.query("SELECT FROM image.image WHERE owner_id = $1", [author.id])).toEqual([]);
  await after("31 days");
  const statuses = () => Promise.all([image, inComment, inRemoved].map(status));
  expect([await statuses(), await domain.check()]).toEqual([[200, 200, 404], []]);

  await remove("Article", removed, false);
  await remove("Article", id);
  await erase(host, "Article", hostArticle);
  expect(await statuses()).toEqual([404, 404, 200]);
  await after("25 h");
  expect(await isStored(inComment)).toBe(false);
});

it("travels in an export after its owner has left", async () => {
  const { author, image } = await posted();
  await author.run("mutation { deleteAccount(mode: KEEP_POSTS) }");
  const file = join(site.dir, "copy.gz");
  await exportSite({ db: site.db, domains: site.hotboard.domains.all }, file);
  await using copy = await startSite({ workers: false });
  await restoreSite(copy.db, file);
  expect(await statusOf(copy.guest(), image)).toBe(200);
});

it("waits 30 days for its draft to be posted, whenever it is first looked at", async () => {
  const author = await site.member();
  const [late, abandoned] = [await newImage(author), await newImage(author)];
  await site.db.query("UPDATE image.image SET sweep_at = now() WHERE owner_id = $1", [author.id]);
  await after("29 days");
  expect([await status(late), await status(abandoned)]).toEqual([200, 200]);
  await author.post({ body: late.markdown });
  await after("2 days");
  expect([await status(late), await isStored(abandoned)]).toEqual([200, false]);
});

it("sweeps images that no post holds, and keeps those of live and removed posts", async () => {
  const unused = await newImage(await site.member());
  const [live, removed, deleted, edited] = [await posted(), await posted(), await posted(), await posted()];
  const inComment = await newImage(live.author);
  await live.author.comment(deleted.id, { body: inComment.markdown });
  await domain.schedules[0].run();
  expect(await isStored(unused)).toBe(true);
  await after("31 days");
  expect(await isStored(unused)).toBe(false);

  await remove("Article", removed.id);
  await erase(deleted.author, "Article", deleted.id);
  await edit(edited.author, edited.id, "No picture.", 1);
  await after("25 h");
  const images = [live.image, removed.image, deleted.image, edited.image, inComment];
  expect(await Promise.all(images.map(isStored))).toEqual([true, true, false, false, false]);
  expect(await status(live.image)).toBe(200);
});

it("recovers a link that was lost, from the outbox or by a rebuild", async () => {
  const { image } = await posted();
  const lose = () => site.db.query("DELETE FROM image.image_use WHERE '/images/' || image_id = $1", [image.url]);
  await lose();
  await after("25 h");
  expect(await domain.check()).toEqual([]);

  await lose();
  expect(await domain.check()).toEqual(["images: 1 of their uses in posts are not recorded"]);
  await domain.rebuild(() => {});
  expect([await domain.check(), await status(image)]).toEqual([[], 200]);
});
