import assert from "node:assert/strict";
import { encodeCursor } from "@hotboard/subgraph-kit";
import { fetchData, fetchText } from "../load/request.ts";
import { uncachedMilliseconds } from "../load/uncached.ts";
import { type Cell, formatNumber, printTable } from "../report.ts";
import { BOARD, type Layout } from "../site/layout.ts";
import type { Suite } from "../suite.ts";
import { startHotboard } from "../systems/index.ts";

const SMALL_SITE = 20_000;
/** The generator gives the lowest numbers the most posts: this user wrote 2% of the site. */
const BUSIEST_USER = 1;
const ROWS = "{ nodes { title excerpt author { name } likeCount } }";
const HOT = "{ rank points article { title } }";

/** Every query that `reads`, `paging`, `lists` and `search` leave out. */
function queriesOn(layout: Layout, commentId: string, cursor: string): Record<string, string> {
  const [newest, middle] = [layout.articleId(29), layout.articleId(layout.articles / 2)];
  const lastMonth = new Date(layout.generatedAt - 40 * 86_400_000).toISOString().slice(0, 10);
  const user = `user(name: "${layout.userName(BUSIEST_USER)}")`;
  const hot = ["TRENDING", "RISING", "WEEK", "MONTH", "ALL_TIME"].map((period) => [
    `hotArticles, ${period}`,
    `hotArticles(period: ${period}) ${HOT}`,
  ]);
  return {
    "site, me": "site { name today } me { user { name } }",
    boards: "boards { slug articleCount viewerCanPost pinnedArticles { title } }",
    "articles, whole site": `articles ${ROWS}`,
    "articles, far down a board": `articles(board: "${BOARD}", after: "${encodeCursor("article", middle)}") ${ROWS}`,
    "newer, older": `article(id: "${middle}") { newer { title } older { title } }`,
    "user's articles": `${user} { articles ${ROWS} }`,
    "user's comments": `${user} { comments { nodes { body article { title } } } }`,
    likedArticles: `me { likedArticles ${ROWS} }`,
    "comment, replies": `comment(id: "${commentId}") { bodyHtml replies { nodes { body } } }`,
    "comments around one": `article(id: "${newest}") { comments(around: "${commentId}") { nodes { bodyHtml } } }`,
    commentChanges: `commentChanges(articleId: "${newest}", after: "${cursor}") { commentId }`,
    importedArticle:
      'byId: importedArticle(sourceId: "none") { id } byUrl: importedArticle(url: "https://old.example/1") { id }',
    renderMarkdown: 'renderMarkdown(body: "**미리** 보기")',
    ...Object.fromEntries(hot),
    "hotArticles, a past month": `hotArticles(board: "${BOARD}", period: MONTH, date: "${lastMonth}") ${HOT}`,
  };
}

const queries: Suite = async (run) => {
  const rows = new Map<string, Record<string, Cell>>();
  for (const size of [SMALL_SITE, run.articles]) {
    const site = await run.site(size);
    const token = site.layout.token(BUSIEST_USER);
    await using server = await startHotboard(site.env);
    const { article } = await fetchData<{ article: { commentCursor: string; comments: { nodes: { id: string }[] } } }>(
      server.url,
      {
        query: `{ article(id: "${site.layout.articleId(29)}") { commentCursor comments(first: 50) { nodes { id } } } }`,
      },
    );
    for (const [name, fields] of Object.entries(
      queriesOn(site.layout, article.comments.nodes.at(-1)!.id, article.commentCursor),
    )) {
      const request = { query: `{ ${fields} }`, token };
      assert.equal((await fetchText(server.url, request)).includes(":null"), name === "importedArticle", name);
      const ms = await uncachedMilliseconds(site, server.url, () => request);
      rows.set(name, { Query: name, ...rows.get(name), [`${formatNumber(size)} articles`]: ms });
    }
  }
  printTable("Median milliseconds, one uncached request at a time", [...rows.values()]);
};

export default queries;
