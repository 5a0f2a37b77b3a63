import { recutRanges } from "@hotboard/article";
import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { readXml } from "./xml.ts";

const ORIGIN = "https://board.example";
const site = useSite({ workers: false, env: { HOTBOARD_PUBLIC_URL: ORIGIN } });

async function listed(path) {
  const root = await readXml(site.guest().fetch(path));
  const [name, entry] = path === "/sitemap.xml" ? ["sitemapindex", "sitemap"] : ["urlset", "url"];
  expect([root.name, root.namespace]).toEqual([name, "http://www.sitemaps.org/schemas/sitemap/0.9"]);
  const addresses = root.all(entry).map((element) => element.one("loc").text);
  expect(addresses.filter((address) => !address.startsWith(`${ORIGIN}/`))).toEqual([]);
  return addresses.map((address) => address.slice(ORIGIN.length));
}

/** Returns the index, having checked that its sitemaps name each live article once. */
async function crawl() {
  const index = await listed("/sitemap.xml");
  const sitemaps = await Promise.all(index.slice(1).map(listed));
  for (const { length } of sitemaps) expect(length).toBeLessThanOrEqual(50_000);
  const live = await site.db.query("SELECT '/articles/' || id AS path FROM article.live_article ORDER BY board_id, id");
  expect(sitemaps.flat().join() === live.map(({ path }) => path).join()).toBe(true);
  return index;
}

async function addBoard(slug) {
  const admin = await site.member({ role: "ADMIN" });
  const { createBoard } = await admin.run(`mutation { createBoard(slug: "${slug}", name: "A board") { id } }`);
  return { admin, boardId: createBoard.id };
}

it("lists the front page, the boards and their articles, until they are gone", async () => {
  const { admin, boardId } = await addBoard("자유");
  const [page, sitemap] = ["/boards/%EC%9E%90%EC%9C%A0", `/sitemap-${boardId}-0.xml`];
  expect(await listed("/sitemap-boards.xml")).toEqual(expect.arrayContaining(["/", "/boards/general", page]));
  expect(await crawl()).not.toContain(sitemap);

  await admin.post({ board: "자유" });
  expect(await crawl()).toEqual(expect.arrayContaining(["/sitemap-boards.xml", sitemap]));

  await admin.run('mutation { deleteBoard(slug: "자유", expectedArticleCount: 1) }');
  expect(await crawl()).not.toContain(sitemap);
  expect(await listed("/sitemap-boards.xml")).not.toContain(page);
  const tooLarge = "9".repeat(19);
  for (const path of [sitemap, `/sitemap-${tooLarge}-0.xml`, `/sitemap-${boardId}-${tooLarge}.xml`])
    expect((await site.guest().fetch(path)).status).toBe(404);
});

it("splits a large board, however its dates crowd, at addresses that outlast additions and deletions", async () => {
  const { admin, boardId } = await addBoard("large");
  const load = (date, count, idStep) =>
    site.db.transaction(
      async (tx) => {
        await tx.query(
          `INSERT INTO article.article (id, board_id, title, body, created_at)
           SELECT ($2::bigint << 20) + n * $4::bigint, $1, 'A title', '', now() FROM generate_series(1, $3::int) n`,
          [boardId, Date.parse(date), count, idStep],
        );
        await recutRanges(tx, boardId);
      },
      { long: true },
    );

  // More than one sitemap may hold, within a millisecond.
  await load("2020-01-01", 51_000, 1);
  const first = await crawl();
  expect(first.filter((path) => path.includes(boardId)).length).toBeGreaterThan(1);

  await load("2015-01-01", 13_000, 3_600_000 * 2 ** 20);
  await admin.post({ board: "large" });
  const second = await crawl();
  expect(second).toEqual(expect.arrayContaining(first));
  expect(second.length).toBeGreaterThan(first.length);

  await site.db.transaction(async (tx) => {
    await tx.query("DELETE FROM article.article WHERE board_id = $1 AND id % 101 = 0", [boardId]);
    await recutRanges(tx, boardId);
  });
  expect(await crawl()).toEqual(second);
});
