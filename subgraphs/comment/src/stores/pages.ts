import type { Cache, Caches } from "@hotboard/cache";
import { type ArticleId, byId } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";
import { COMMENT_COLUMNS, type CommentRow, threadTags } from "./comments.ts";
import { type ThreadTotals, totalsColumns } from "./threads.ts";

/** An article, the comment to start at (0 for the top), and how many rows to read before it and from it on. */
export type PageKey = `${ArticleId} ${string} ${number} ${number}`;

/** A stretch of the tree in reading order, with the thread's totals as of the same moment. */
export interface TreePage extends ThreadTotals {
  behind: CommentRow[];
  ahead: CommentRow[];
}

type PageRow = ThreadTotals & { page: number; isAhead: boolean | null } & CommentRow;

// Given a plain `article_id = …`, the planner expects a handful of rows and may read and sort the whole thread.
const SELECT_PAGES = `
  SELECT page.n::int - 1 AS page, ${totalsColumns("t")}, c.is_ahead AS "isAhead", ${COMMENT_COLUMNS}
  FROM unnest((SELECT $1::bigint[]), (SELECT $2::bigint[]), (SELECT $3::int[]), (SELECT $4::int[]))
    WITH ORDINALITY page (article_id, anchor_id, behind, ahead, n)
  CROSS JOIN LATERAL (
    SELECT coalesce((
      SELECT path FROM comment.comment WHERE article_id = a.id
        AND id = coalesce((SELECT post_id FROM article.renumbered_post WHERE id = page.anchor_id), page.anchor_id)
    ), '') AS path
    FROM article.live_article a WHERE a.id = page.article_id LIMIT 1
  ) anchor
  LEFT JOIN LATERAL (SELECT * FROM comment.thread WHERE article_id = page.article_id LIMIT 1) t ON true
  LEFT JOIN LATERAL (
    (SELECT false AS is_ahead, * FROM comment.comment
     WHERE (article_id, path) < (page.article_id, anchor.path) AND article_id >= page.article_id AND NOT hidden
     ORDER BY article_id DESC, path DESC LIMIT page.behind)
    UNION ALL
    (SELECT true, * FROM comment.comment
     WHERE (article_id, path) >= (page.article_id, anchor.path) AND article_id <= page.article_id AND NOT hidden
     ORDER BY article_id, path LIMIT page.ahead)
  ) c ON true`;

const inReadingOrder = (a: CommentRow, b: CommentRow): number => (a.sortKey < b.sortKey ? -1 : 1);

/** Most replies are on one page with their parent, which then needs no read of its own. */
export const parentsOnPage = new WeakMap<CommentRow, CommentRow>();

/** A page of an article that is not live is absent. */
export function pageCache(db: Queryable, caches: Caches): Cache<PageKey, TreePage> {
  return caches({
    name: "comment-page",
    maxMegabytes: 4,
    tags: (key) => threadTags(key.slice(0, key.indexOf(" ")) as ArticleId),
    async load(keys) {
      const parts = keys.map((key) => key.split(" "));
      const columns = [0, 1, 2, 3].map((column) => parts.map((part) => part[column]));
      const pages = new Map<PageKey, TreePage>();
      for (const row of await db.query<PageRow>(SELECT_PAGES, columns)) {
        const { commentCount, changeCount, id, articleId, parentId, sortKey, authorId, body, createdAt, editedAt } =
          row;
        let page = pages.get(keys[row.page]!);
        if (!page) pages.set(keys[row.page]!, (page = { commentCount, changeCount, behind: [], ahead: [] }));
        if (row.isAhead === null) continue;
        const side = row.isAhead ? page.ahead : page.behind;
        side.push({ id, articleId, parentId, sortKey, authorId, body, format: row.format, createdAt, editedAt });
      }
      for (const { behind, ahead } of pages.values()) {
        behind.sort(inReadingOrder);
        ahead.sort(inReadingOrder);
        const rows = byId([...behind, ...ahead]);
        for (const row of rows.values()) if (rows.has(row.parentId!)) parentsOnPage.set(row, rows.get(row.parentId!)!);
      }
      return pages;
    },
  });
}
