import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { subscribe } from "../support/socket.ts";

const site = useSite();

const BY_ID = "($ids: [ID!]!) { articlesById(ids: $ids) { title } }";

it("follows a set of articles through a removal, a restoration and a deletion", async () => {
  const admin = await site.member({ role: "ADMIN" });
  const [first, second] = [await admin.post({ title: "First" }), await admin.post({ title: "Second" })];
  await using live = subscribe(site.guest(), `subscription ${BY_ID}`, { ids: [second, "1", first] });
  const titles = () => expect.poll(() => live.data?.articlesById.map(({ title }) => title));
  await titles().toEqual(["Second", "First"]);

  await admin.run(`mutation { setArticleRemoved(id: "${first}", removed: true, reason: "Spam") }`);
  await titles().toEqual(["Second"]);
  await admin.run(`mutation { setArticleRemoved(id: "${first}", removed: false, reason: "Not spam") }`);
  await titles().toEqual(["Second", "First"]);
  await admin.run(`mutation { deleteArticle(id: "${second}") }`);
  await titles().toEqual(["First"]);
});

it("takes up to 100 well-formed ids", async () => {
  const guest = site.guest();
  expect(await guest.run(`query ${BY_ID}`, { ids: [] })).toEqual({ articlesById: [] });
  expect(await guest.failure(`query ${BY_ID}`, { ids: ["one"] })).toMatchObject({ code: "BAD_USER_INPUT" });
  expect(await guest.failure(`query ${BY_ID}`, { ids: Array(101).fill("1") })).toMatchObject({
    code: "LIMIT_EXCEEDED",
    field: "ids",
  });
});
