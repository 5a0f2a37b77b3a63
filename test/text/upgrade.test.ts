import { join } from "node:path";
import pg from "pg";
import { expect, inject, it } from "vitest";
import { createDatabase, runPostgresTool } from "../support/database.ts";
import { startSite } from "../support/site.ts";

const DUMP = join(import.meta.dirname, "../releases/fixtures/0.1.0/site.dump");

it("gives a post of version 0.1.0 the dialect's HTML, excerpt and search terms, with no command", async () => {
  await using database = await createDatabase(inject("postgresUrl"), "template0");
  await runPostgresTool("pg_restore", ["--no-owner", "--dbname", database.url, DUMP]);
  // That version hid this whole line, so its index has none of these words either.
  const body = "[공지]: 내일휴무";
  const client = new pg.Client(database.url);
  await client.connect();
  const { rows } = await client
    .query("UPDATE article.article SET body = $1 WHERE id = (SELECT min(id) FROM article.live_article) RETURNING id", [
      body,
    ])
    .finally(() => client.end());

  await using site = await startSite({ env: { DATABASE_URL: database.url, HOTBOARD_TIME_ZONE: "" } });
  const found = async () =>
    (await site.guest().run('{ search(query: "내일휴무") { nodes { article { id format bodyHtml excerpt } } } }'))
      .search.nodes;
  await expect
    .poll(found, { timeout: 30_000 })
    .toEqual([{ article: { id: rows[0].id, format: "MARKDOWN", bodyHtml: `<p>${body}</p>\n`, excerpt: body } }]);
});
