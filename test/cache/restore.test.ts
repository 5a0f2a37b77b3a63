import { join } from "node:path";
import { SCHEMAS } from "@hotboard/prisma";
import { expect, it } from "vitest";
import { runPostgresTool, runSql } from "../support/database.ts";
import { startSite } from "../support/site.ts";

const EDIT = `mutation ($id: ID!, $title: String!, $version: Int!) {
  updateArticle(id: $id, input: { title: $title, expectedVersion: $version }) { id }
}`;

it("shows edits made after PostgreSQL is restored under running gateways, and forgets what was lost", async () => {
  await using site = await startSite({ workers: false });
  const author = await site.member();
  const id = await author.post({ title: "Backed up" });
  const readers = [site.guest(), site.guest().at(await site.addGateway())];
  /** What both gateways show, if they agree. */
  async function title() {
    const pages = await Promise.all(readers.map((reader) => reader.run(`{ article(id: "${id}") { title } }`)));
    return [...new Set(pages.map(({ article }) => article.title))].join(" and ");
  }
  const retitle = (text, version) => author.run(EDIT, { id, title: text, version });
  await retitle("Backed up", 1);
  const [dump, database] = [join(site.dir, "dump"), `--dbname=${site.env.DATABASE_URL}`];
  await runPostgresTool("pg_dump", ["--format=custom", `--file=${dump}`, database]);
  const restore = () => runPostgresTool("pg_restore", ["--clean", "--single-transaction", database, dump]);

  await retitle("Lost", 2);
  await retitle("Lost too", 3);
  expect(await title()).toBe("Lost too");
  await restore();
  expect(await title()).toBe("Backed up");
  await retitle("Edited since", 2);
  expect(await title()).toBe("Edited since");

  await restore();
  expect(await title()).toBe("Backed up");
});

it("keeps nothing that it read while a restore had loaded only some tables", async () => {
  await using site = await startSite({ workers: false });
  const member = await site.member();
  const id = await member.post();
  await member.like(id);
  const likes = async () => (await site.guest().run(`{ article(id: "${id}") { likeCount } }`)).article.likeCount;
  const [dump, database] = [join(site.dir, "dump"), `--dbname=${site.env.DATABASE_URL}`];
  await runPostgresTool("pg_dump", [
    "--format=custom",
    `--file=${dump}`,
    ...SCHEMAS.map((name) => `--schema=${name}`),
    database,
  ]);
  const restore = (...options) => runPostgresTool("pg_restore", [...options, database, dump]);

  await runSql(site.env.DATABASE_URL, `DROP SCHEMA ${SCHEMAS} CASCADE`);
  await restore("--section=pre-data");
  await restore("--section=data", "--exclude-schema=likes");
  expect(await likes()).toBe(0);
  await restore("--section=data", "--schema=likes");
  await restore("--section=post-data");
  expect(await likes()).toBe(1);
});
