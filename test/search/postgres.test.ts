import { describe, expect, it } from "vitest";
import { startSite, useSite } from "../support/site.ts";
import { describeEngine } from "./engine.suite.ts";
import { deleteArticle, edit, idsOf, SEARCH, searchTools } from "./searching.ts";

describeEngine(useSite({ workers: false }));

describe("the PostgreSQL engine", () => {
  const site = useSite({ workers: false, env: { HOTBOARD_DATABASE_POOL: "4" } });
  const { domain, index, newBoard, runSchedule } = searchTools(site);
  const count = async (table) => (await site.db.query(`SELECT count(*)::int FROM search.${table}`))[0].count;

  it("merges small segments, and keeps nothing of posts that are gone", async () => {
    const board = await newBoard();
    const ids = [];
    for (let i = 0; i < 12; i++) {
      ids.push(await board.post(`${"조각 ".repeat(i * 30 + 1)}`));
      await index();
    }
    const ranked = await board.exact("조각");
    await runSchedule("tidy-search-index");
    expect([await count("segment"), await board.exact("조각")]).toEqual([1, ranked]);

    for (const id of ids) await deleteArticle(board.admin, id);
    await index();
    await runSchedule("tidy-search-index");
    expect([await count("segment"), await count("block")]).toEqual([0, 0]);
  });

  it("reports lost blocks, which a rebuild restores", async () => {
    const board = await newBoard();
    const id = await board.post("손상");
    await index();
    await site.db.query("DELETE FROM search.block");
    expect(await domain().check()).toEqual([expect.stringContaining("has lost some of its terms")]);
    await domain().rebuild(() => {});
    expect([await board.exact("손상"), await domain().check()]).toEqual([[id], []]);
  });

  it("fills itself after a time on another engine", async () => {
    const board = await newBoard();
    const [id] = await board.load(["공백기"]);
    await site.db.query("DELETE FROM core.outbox");
    await site.db.query("UPDATE search.sweep SET identity = 'another engine'");
    await runSchedule("catch-up-search-index");
    expect([await board.exact("공백기"), await domain().check()]).toEqual([[id], []]);
  });

  it("leaves connections for the rest of the site when searches are stuck", async () => {
    const board = await newBoard();
    let searches;
    await site.db.transaction(async (tx) => {
      await tx.query("LOCK search.segment");
      searches = Promise.all(Array.from({ length: 12 }, (_, i) => site.guest().send(SEARCH, { query: `막힘 ${i}` })));
      const waiting = "SELECT FROM pg_locks WHERE NOT granted AND relation = 'search.segment'::regclass";
      await expect.poll(() => tx.query(waiting)).toHaveLength(1);
      await board.post("그래도 쓴다");
      expect(await tx.query(waiting)).toHaveLength(1);
    });
    expect(await searches).toHaveLength(12);
  });
});

it("finds new and edited posts through running workers and the response cache", async () => {
  await using site = await startSite();
  const author = await site.member();
  const find = async (query) => idsOf((await site.guest().run(SEARCH, { query })).search);
  expect(await find("새소식")).toEqual([]);
  const id = await author.post({ body: "새소식" });
  await expect.poll(() => find("새소식")).toEqual([id]);
  await edit(author, id, { body: "정정" });
  expect(await find("새소식")).toEqual([]);
  await expect.poll(() => find("정정")).toEqual([id]);
});
