import { describe, expect, it } from "vitest";
import { searchTools } from "./searching.ts";

export function describeArchive(site) {
  const { domain, index, newBoard, runSchedule } = searchTools(site);

  describe("in an archive of 100,000 posts", () => {
    it("27 matches among the oldest are all found, and a word in every post pages from the newest", async () => {
      const board = await newBoard();
      const isPlanted = (i) => i < 270 && i % 10 === 0;
      const ids = await board.load(
        Array.from({ length: 100_000 }, (_, i) => `책 ${i % 3 ? "" : "셋"} ${isPlanted(i) ? "희귀어" : ""}`),
      );
      await index();
      await runSchedule("tidy-search-index");
      const planted = ids.filter((_, i) => isPlanted(i)).toReversed();
      expect((await board.exact("희귀어")).toSorted()).toEqual(planted.toReversed());
      expect(await board.exact("책 희귀어", { order: "NEWEST" })).toEqual(planted);
      expect(await board.exact("책", { order: "NEWEST" })).toEqual(ids.slice(-30).toReversed());
      const withoutThirds = ids.filter((_, i) => i % 3).toReversed();
      expect(await board.exact("책")).toEqual(withoutThirds.slice(0, 30));
      expect(await board.exact("희귀어 -셋")).toEqual(planted.filter((id) => withoutThirds.includes(id)));
      expect(await board.exact("희귀어 셋")).toEqual(planted.filter((id) => !withoutThirds.includes(id)));
      expect(await domain().check()).toEqual([]);
    }, 240_000);
  });
}
