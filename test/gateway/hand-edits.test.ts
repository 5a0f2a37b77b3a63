import { expect, it } from "vitest";
import { runSql } from "../support/database.ts";
import { useSite } from "../support/site.ts";
import { subscribe } from "../support/socket.ts";

const site = useSite();
const byHand = (text, values) => runSql(site.env.DATABASE_URL, text, values);

it("shows a title, a comment and a name that were changed in psql to readers at once, and to search and subscribers", async () => {
  const author = await site.member();
  const id = await author.post({ title: "Walnut" });
  const commentId = await author.comment(id, { body: "Pecan" });
  const fields = "article(id: $id) { title author { name } comments { nodes { body } } }";
  const read = () => site.guest().run(`query ($id: ID!) { ${fields} }`, { id });
  const found = async (query, scope) =>
    (
      await site
        .guest()
        .run(`{ search(query: "\\"${query}\\"", scope: ${scope}) { approximate nodes { article { id } } } }`)
    ).search;
  await using live = subscribe(site.guest(), `subscription ($id: ID!) { ${fields} }`, { id });
  await site.drained();
  await expect.poll(() => live.data).toEqual(await read());

  await byHand("UPDATE article.article SET title = 'Almond' WHERE id = $1", [id]);
  await byHand("UPDATE comment.comment SET body = 'Cashew' WHERE id = $1", [commentId]);
  await byHand("UPDATE account.user SET name = 'Renamed' WHERE id = $1", [author.id]);
  const changed = {
    article: { title: "Almond", author: { name: "Renamed" }, comments: { nodes: [{ body: "Cashew" }] } },
  };
  expect(await read()).toEqual(changed);
  await expect.poll(() => live.data).toEqual(changed);
  const hit = { approximate: false, nodes: [{ article: { id } }] };
  await expect.poll(() => found("Almond", "TITLE")).toEqual(hit);
  await expect.poll(() => found("Cashew", "COMMENTS")).toEqual(hit);
});

it("applies a ban, and the end of a session, that were made in psql", async () => {
  const member = await site.member();
  const query = "{ me { user { ban { reason } } } boards { viewerCanPost } }";
  expect(await member.run(query)).toEqual({ me: { user: { ban: null } }, boards: [{ viewerCanPost: true }] });
  await using live = subscribe(member, "subscription { me { user { ban { reason } } } }");
  await expect.poll(() => live.results).toHaveLength(1);

  await byHand("UPDATE account.user SET ban_reason = 'By hand' WHERE id = $1", [member.id]);
  const me = { user: { ban: { reason: "By hand" } } };
  expect(await member.run(query)).toEqual({ me, boards: [{ viewerCanPost: false }] });
  await expect.poll(() => live.data).toEqual({ me });

  await byHand("DELETE FROM account.session WHERE user_id = $1", [member.id]);
  expect(await member.failure(query)).toMatchObject({ code: "UNAUTHENTICATED" });
  await expect.poll(() => live.closed).toMatchObject({ code: 4403 });
});
