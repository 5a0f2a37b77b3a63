import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { deleteArticle, edit, searchTools, setRemoved, shown } from "./searching.ts";

export function describeIndexing(site) {
  const { domain, index, newBoard, allPages, runSchedule } = searchTools(site);
  const inComments = { scope: "COMMENTS" };

  describe("while the index lags", () => {
    it("shows no text that was deleted, removed or edited away", async () => {
      const board = await newBoard();
      const [deleted, removed, reworded, trimmed, host] = [
        await board.post("비밀 하나"),
        await board.post("비밀 둘"),
        await board.post("비밀 셋"),
        await board.post("비밀 전화번호"),
        await board.post("평범한 글"),
      ];
      await board.admin.comment(deleted, { body: "비밀" });
      await board.admin.comment(removed, { body: "비밀" });
      const comment = await board.admin.comment(host, { body: "비밀" });
      await index();
      expect(await board.exact("비밀")).toHaveLength(4);
      expect(await board.exact("비밀", inComments)).toHaveLength(3);

      await deleteArticle(board.admin, deleted);
      await setRemoved(board.admin, removed, true);
      await edit(board.admin, reworded, { body: "다른 말" });
      await edit(board.admin, trimmed, { body: "비밀 없음" });
      await board.admin.run("mutation ($id: ID!) { deleteComment(id: $id) }", { id: comment });
      expect((await board.search("비밀")).nodes.map(({ snippet }) => shown(snippet))).toEqual(["[비밀] 없음"]);
      expect((await board.search("전화번호")).nodes).toEqual([]);
      expect((await board.search("비밀", inComments)).nodes).toEqual([]);
      expect(await domain().check()).toHaveLength(2);
      await index();
      expect(await domain().check()).toEqual([]);
    });

    it("forgets a deleted account's name at once, even when another takes it", async () => {
      const board = await newBoard();
      const leaver = await site.member({ name: "떠난사람" });
      const id = await board.post("남긴 글", "-", leaver);
      await index();
      expect(await board.exact("남긴", { author: "떠난사람" })).toEqual([id]);
      await leaver.run("mutation { deleteAccount(mode: KEEP_POSTS) }");
      await site.member({ name: "떠난사람" });
      expect(await board.exact("남긴", { author: "떠난사람" })).toEqual([]);
      expect(await board.exact("남긴")).toEqual([id]);
    });
  });

  describe("the index", () => {
    it("follows an article's comments through a move, a removal and a restoration", async () => {
      const [from, to] = [await newBoard(), await newBoard()];
      const id = await from.post("이사");
      const comment = await from.admin.comment(id, { body: "댓글" });
      await index();
      await from.admin.run("mutation ($id: ID!, $to: String!) { moveArticle(id: $id, board: $to) { id } }", {
        id,
        to: to.slug,
      });
      expect(await from.exact("댓글", inComments)).toEqual([]);
      for (const removed of [false, true, false]) {
        await setRemoved(from.admin, id, removed);
        await index();
        expect([await to.exact("이사"), await to.exact("댓글", inComments)]).toEqual(
          removed ? [[], []] : [[id], [comment]],
        );
        expect(await domain().check()).toEqual([]);
      }
    });

    it("ends right when events come twice, out of order and to several workers, beside edits and upkeep", async () => {
      const board = await newBoard();
      const words = ["가지", "나물", "다시마", "라면"];
      const bodies = new Map();
      for (let i = 0; i < 6; i++) bodies.set(await board.post(words[0]), words[0]);
      const ids = [...bodies.keys()];
      const [consumer] = domain().consumers;
      const deliver = (type, articleId) => site.db.transaction((tx) => consumer.handle([{ type, articleId }], tx));
      const step = fc.tuple(
        fc.constantFrom(...ids),
        fc.constantFrom(...words),
        fc.constantFrom(...consumer.types.slice(0, 6)),
      );
      for (const [id, body, type] of await fc.sample(step, { seed: 7, numRuns: 20 })) {
        bodies.set(id, body);
        await Promise.all([
          deliver(type, id),
          edit(board.admin, id, { body }).then(index),
          deliver("article.created", id),
          runSchedule("tidy-search-index"),
          board.search(body),
        ]);
      }
      await index();
      expect(await domain().check()).toEqual([]);
      for (const word of words) {
        expect(await board.exact(word, { order: "NEWEST" })).toEqual(
          ids.filter((id) => bodies.get(id) === word).toReversed(),
        );
      }
    });

    it("is not left stale by a worker that read a post before an edit and wrote it after", async () => {
      const board = await newBoard();
      const id = await board.post("먼저");
      const [consumer] = domain().consumers;
      let overtaken = false;
      await site.db.transaction(async (tx) => {
        async function query(text, values) {
          const rows = await tx.query(text, values);
          if (!overtaken && rows[0]?.body === "먼저") {
            overtaken = true;
            await edit(board.admin, id, { body: "나중" }).then(index);
          }
          return rows;
        }
        await consumer.handle(
          [{ type: "article.created", articleId: id }],
          Object.assign(Object.create(tx), { query }),
        );
      });
      expect([overtaken, await board.exact("나중"), await domain().check()]).toEqual([true, [id], []]);
    });

    it("is put right by a rebuild, during which search answers", async () => {
      const board = await newBoard();
      const [changed, gone, ...steady] = await board.load([
        "옛말",
        "옛말",
        ...Array.from({ length: 50 }, () => "그대로"),
      ]);
      await index();
      await site.db.query("UPDATE article.article SET body = '새말' WHERE id = $1", [changed]);
      await site.db.query("DELETE FROM article.article WHERE id = $1", [gone]);
      expect(await domain().check()).toEqual([expect.stringContaining("2 article(s)")]);

      const state = { rebuilding: true };
      const rebuilt = domain()
        .rebuild(() => {})
        .finally(() => (state.rebuilding = false));
      while (state.rebuilding) {
        expect(await allPages("그대로", { board: board.slug, order: "NEWEST", first: 100 })).toEqual(
          steady.toReversed(),
        );
      }
      await rebuilt;
      expect([await board.exact("새말"), await domain().check()]).toEqual([[changed], []]);
    });
  });
}
