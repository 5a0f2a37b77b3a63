import * as fc from "fast-check";
import { expect, it } from "vitest";
import { useSite } from "../support/site.ts";
import { useBrowser } from "../web/browser.ts";
import { generatedHtml } from "./generated-html.ts";
import { articlesOf, importContent, jsonLines } from "./importing.ts";

const site = useSite();
const open = useBrowser();

/** The words that a browser shows of each piece of HTML. */
const shownIn = (page, pieces) =>
  page.evaluate(
    (all) =>
      all.map((html) => {
        const body = globalThis.document.body;
        body.innerHTML = html;
        // On purpose, the links in a block of code are repeated below it, and broken lines of code become a block.
        if (body.querySelector("pre a, code br")) return null;
        return body.innerText.trim().replaceAll(/\s+/g, " ");
      }),
    pieces,
  );

it("shows the same text of an imported body as a browser shows of its source", async () => {
  // Without a paragraph of its own, a body would be completed as WordPress does it.
  const sources = (await fc.sample(generatedHtml, { seed: 1, numRuns: 600 })).map((html) => `<p></p>${html}`);
  const { board } = await importContent(site, "jsonl", jsonLines(sources.map((body) => ({ title: "t", body }))), {
    bodyFormat: "html",
  });
  const articles = await articlesOf(site, board, "body bodyHtml");
  expect(articles).toHaveLength(sources.length);

  const page = await open(site.guest(), "about:blank");
  const before = await shownIn(page, sources);
  const after = await shownIn(
    page,
    articles.map(({ bodyHtml }) => bodyHtml),
  );
  const changed = sources
    .map((source, i) => ({ source, markdown: articles[i].body, before: before[i], after: after[i] }))
    .filter((one) => one.before !== null && one.before !== one.after);
  expect(changed.toSorted((a, b) => a.source.length - b.source.length).slice(0, 3)).toEqual([]);
  const isCommon = (tag) => articles.filter(({ bodyHtml }) => bodyHtml.includes(`</${tag}>`)).length > 5;
  expect("strong em s code a pre blockquote ul ol table h1".split(" ").filter((tag) => !isCommon(tag))).toEqual([]);
});
