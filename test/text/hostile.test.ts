import { limits } from "@hotboard/core";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { createRender } from "../../packages/text/src/render.ts";
import { recentRenderings } from "../../packages/text/src/renderings.ts";
import { textFrom } from "./reading.ts";

// With no deadline to stand in for it.
const render = createRender({ imageHosts: [] });

it.each(
  ["a@b.co ", "a.", "www.a.", "http://a/(", "http://a/1를,", "![", "[a](<", "[^a]", "*a_", "`a ", "~~~a\n"].concat(
    "> # a\nb\n",
    "> ",
    "-  ",
    "a|b\n-|-\n# h\n",
    '[a]: /b "\n',
  ),
)("renders the longest body made of %j, in proportion", (unit) => {
  const html = render("html", `**first**\n\n${unit.repeat(limits.body.max / unit.length)}`);
  expect(html.slice(0, 30)).toBe("<p><strong>first</strong></p>\n");
  expect(html.length).toBeLessThan(15 * limits.body.max);
});

it("closes every element that it opens, in order, and nests no link, whatever the text", () => {
  const pieces = [..."*_[]!`|\n a가", ..."** *** ~~ ](/a) <http://a> [^1] [r] http://a.b".split(" ")];
  const lines = ["\n- ", "\n> ", "\n1. ", "\n  ", "\n[^1]: ", "\n[r]: /r", "\n- [x] ", "\n|-|\n", "\n\n", "\n```"];
  fc.assert(
    fc.property(textFrom([...pieces, ...lines], 25), (source) => {
      const open = [];
      const faults = [];
      for (const [text, slash, tag] of render("html", source).matchAll(/<(\/?)(\w+)[^>]*(?<!\/)>/g)) {
        if (slash ? open.pop() !== tag : tag === "a" && open.includes("a")) faults.push(text);
        if (!slash) open.push(tag);
      }
      expect([...faults, ...open]).toEqual([]);
    }),
    { seed: 6, numRuns: 5000 },
  );
});

it("keeps the renderings of a whole page of costly comments, and shares one that is under way", async () => {
  const kept = recentRenderings(1);
  const comments = Array.from({ length: 20 }, (_, i) => `${i} ${"a@b.co ".repeat(4280)}`);
  let renderings = 0;
  const view = () =>
    Promise.all(comments.map((body) => kept("html", body, async () => (renderings++, render("html", body)))));
  const [first] = await Promise.all([view(), view()]);
  expect(await view()).toEqual(first);
  expect(renderings).toBe(20);
});
