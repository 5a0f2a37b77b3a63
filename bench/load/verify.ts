import assert from "node:assert/strict";
import { BOARD } from "../site/layout.ts";
import type { BenchSite } from "../site/open.ts";
import type { GraphqlRequest } from "./request.ts";
import { PAGE_SIZE } from "./traffic.ts";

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

/** Compares a read with the tables that are the truth. The site must be quiet. */
export async function verifyRead(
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
      [BOARD, offset, PAGE_SIZE],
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
