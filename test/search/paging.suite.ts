import { describe, expect, it } from "vitest";
import { deleteArticle, idsOf, SEARCH, searchTools } from "./searching.ts";

export function describePaging(site) {
  const { index, newBoard, allPages } = searchTools(site);

  describe("paging", () => {
    it.each(["RELEVANCE", "NEWEST"])("by %s neither repeats nor skips while posts come and go", async (order) => {
      const board = await newBoard();
      const bodies = Array.from({ length: 40 }, (_, i) => "사과 ".repeat(1 + (i % 5)) + "포도 ".repeat(1 + (i % 7)));
      const ids = await board.load(bodies);
      await index();
      let passing = await board.post("사과 포도");
      const seen = await allPages("사과 포도", { board: board.slug, order, first: 7 }, async () => {
        await deleteArticle(board.admin, passing);
        passing = await board.post("사과 포도");
        // One word grows commoner, which changes every score.
        await board.load(Array.from({ length: 50 }, () => "사과"));
        await index();
      });
      expect(new Set(seen).size).toBe(seen.length);
      expect(seen.filter((id) => ids.includes(id)).toSorted()).toEqual(ids);
    });

    it("reaches every match in either order, past those that are ranked", async () => {
      const board = await newBoard();
      const ids = await board.load(Array.from({ length: 730 }, (_, i) => `맛집 ${"가 ".repeat(i % 13)}`));
      await index();
      const args = { board: board.slug, first: 100 };
      expect(await allPages("맛집", { ...args, order: "NEWEST" })).toEqual(ids.toReversed());
      expect((await allPages("맛집", args)).toSorted()).toEqual(ids);
    });

    it.each(["RELEVANCE", "NEWEST"])("by %s carries on after a page that met too many near misses", async (order) => {
      const board = await newBoard();
      const [id] = await board.load([
        `냉장 ${"보관 ".repeat(50)}`,
        ...Array.from({ length: 2100 }, () => "냉장 냉장고"),
      ]);
      await index();
      expect(await board.search("냉장 -냉장고", { order })).toMatchObject({
        nodes: [],
        pageInfo: { hasNextPage: true },
      });
      expect(await allPages("냉장 -냉장고", { board: board.slug, order })).toEqual([id]);
    });

    it("resumes from any hit, and refuses the cursor of another search", async () => {
      const board = await newBoard();
      await board.load(["수박", "수박 하나", "수박 하나 둘"]);
      await index();
      const page = await board.search("수박");
      const after = page.edges[1].cursor;
      expect(idsOf(await board.search("수박", { after }))).toEqual([idsOf(page)[2]]);
      expect(await site.guest().failure(SEARCH, { query: "참외", board: board.slug, after })).toMatchObject({
        code: "BAD_USER_INPUT",
        field: "after",
      });
    });
  });
}
