import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { PAGE_SIZE } from "../site/layout.ts";
import type { BenchSite } from "../site/open.ts";
import type { Reference } from "../systems/reference.ts";
import type { Draw } from "./drive.ts";
import { fetchData, type GraphqlRequest } from "./request.ts";

const SAMPLES = 40;
/** After a load, views are still to be flushed and ranked, and the baselines' caches to expire. */
const SETTLING_MS = 10_000;

interface Row {
  id: string;
  title: string;
  author: { name: string };
  commentCount: number;
  likeCount: number;
  viewCount: number;
  viewerHasLiked?: boolean;
}

export interface ReadData {
  articlePage?: { nodes: Row[] };
  hotArticles?: { article: Row }[];
  article?: Row & { bodyHtml: string; comments: { nodes: unknown[] } };
}

async function verifySample<Data>(
  url: string,
  draw: Draw,
  check: (request: GraphqlRequest, data: Data) => Promise<void>,
): Promise<void> {
  const requests = Array.from({ length: SAMPLES }, draw).filter(({ query }) => !query.startsWith("mutation"));
  const deadline = performance.now() + SETTLING_MS;
  async function verify(request: GraphqlRequest): Promise<void> {
    try {
      await check(request, await fetchData<Data>(url, request));
    } catch (error) {
      if (performance.now() > deadline) throw error;
      await sleep(250);
      await verify(request);
    }
  }
  for (const request of requests) await verify(request);
}

/** Compares whole answers to a sample of any queries with the reference's. */
export const verifyAgainst = (reference: Reference, url: string, draw: Draw): Promise<void> =>
  verifySample(url, draw, async (request, data) => assert.deepEqual(data, await reference.data(request)));

/** Compares a sample of `Traffic`'s reads with the tables that are the truth. */
export const verifyAgainstTables = (site: BenchSite, url: string, draw: Draw): Promise<void> =>
  verifySample<ReadData>(url, draw, (request, data) => checkRead(site, request, data));

async function checkRead(
  site: BenchSite,
  request: GraphqlRequest,
  { articlePage, hotArticles, article }: ReadData,
): Promise<void> {
  const { db } = site.hotboard;
  if (articlePage) {
    const offset = (Number(request.variables!.page) - 1) * PAGE_SIZE;
    const expected = await db.query(
      `SELECT id FROM article.live_article WHERE board_id = (SELECT id FROM article.board WHERE slug = $1)
       ORDER BY id DESC OFFSET $2 LIMIT $3`,
      [request.variables!.board, offset, PAGE_SIZE],
    );
    assert.deepEqual(
      articlePage.nodes.map(({ id }) => ({ id })),
      expected,
    );
  }
  if (hotArticles) assert.equal(hotArticles.length, 10);
  if (article) {
    assert.equal(article.id, request.variables!.id);
    assert.match(article.bodyHtml, /^<p>/);
    assert.ok(article.commentCount > 0);
    assert.equal(article.comments.nodes.length, Math.min(PAGE_SIZE, article.commentCount));
  }

  const userId = request.token && site.layout.userId(Number(request.token.replace(/^\D+/, "")));
  for (const row of articlePage?.nodes ?? hotArticles?.map((hot) => hot.article) ?? [article!]) {
    const [truth] = await db.query(
      `SELECT title, (SELECT name FROM account.member WHERE id = author_id) AS name,
         (SELECT count(*)::int FROM comment.live_comment WHERE article_id = a.id) AS "commentCount",
         (SELECT count(*)::int FROM likes.article_like WHERE article_id = a.id) AS "likeCount",
         coalesce((SELECT count::int FROM views.article_total WHERE article_id = a.id), 0) AS "viewCount",
         EXISTS (SELECT FROM likes.article_like WHERE article_id = a.id AND user_id = $2) AS "viewerHasLiked"
       FROM article.live_article a WHERE id = $1`,
      [row.id, userId],
    );
    const { title, author, commentCount, likeCount, viewCount, viewerHasLiked = false } = row;
    assert.deepEqual({ title, name: author.name, commentCount, likeCount, viewCount, viewerHasLiked }, truth);
  }
}
