import { newPathOf } from "@hotboard/article";
import { countCodePoints, limits } from "@hotboard/core";
import { replaceLinks } from "../markup/links.ts";
import { copyInto, copyLine } from "./copy.ts";
import { batchesOf, createTable, execute, type Load } from "./load.ts";

interface LinkingPost {
  n: string;
  body: string;
  isArticle: boolean;
  links: { url: string; articleId: string; commentId: string | null }[];
}

/**
 * Leaves the new posts' old addresses in `new_address`, and in `relinked_text` the bodies that link to an imported
 * post, now leading to its new home. A link without a host can only mean a post of this board.
 */
export async function planLinks(load: Load): Promise<void> {
  // A comment's address often differs from its article's only after the #, and then adds nothing.
  await execute(
    load,
    `CREATE TEMP VIEW new_address AS
     SELECT path, id AS article_id, host, NULL::bigint AS comment_id FROM staged_address JOIN new_article USING (n)
     UNION ALL
     SELECT DISTINCT ON (address.path, article_id) address.path, article_id, host, id
     FROM staged_address address JOIN new_comment c USING (n) WHERE NOT EXISTS (
       SELECT FROM staged_address own JOIN new_article a USING (n) WHERE own.path = address.path AND a.id = c.article_id
     )`,
  );
  await createTable(
    load,
    "resolved_link",
    `SELECT DISTINCT ON (n, url) n, url, article_id::text AS "articleId", comment_id::text AS "commentId"
     FROM staged_link link JOIN (
       SELECT *, $1::bigint AS board_id FROM new_address
       UNION ALL
       SELECT path, article_id, host, comment_id, board_id FROM article.old_address
       WHERE path IN (SELECT path FROM staged_link) AND EXISTS (SELECT FROM article.live_article WHERE id = article_id)
     ) target USING (path)
     WHERE EXISTS (SELECT FROM staged_link) AND CASE WHEN link.host = '' THEN board_id = $1 ELSE link.host = target.host END
       AND n IN (SELECT n FROM new_article UNION ALL SELECT n FROM new_comment)
     ORDER BY n, url, rank, board_id <> $1, article_id`,
    [load.boardId],
  );
  await execute(load, "CREATE TEMP TABLE relinked_text (n bigint, body text) ON COMMIT DROP");
  const select = `SELECT n, body, title IS NOT NULL AS "isArticle", links
    FROM staged_text JOIN (SELECT n, json_agg(resolved_link) AS links FROM resolved_link GROUP BY n) resolved USING (n)`;
  for await (const posts of batchesOf<LinkingPost>(load, select, 200)) {
    await copyInto(load.tx, "relinked_text", [posts.map((post) => relink(load, post)).join("")]);
  }
  await execute(load, "ANALYZE relinked_text (n)");
}

function relink({ report }: Load, { n, body, isArticle, links }: LinkingPost): string {
  const relinked = replaceLinks(body, new Map(links.map((link) => [link.url, newPathOf(link)])));
  if (countCodePoints(relinked) > (isArticle ? limits.body : limits.comment).max) {
    report.note("Some posts keep their old links, since new ones would take them past the length limit");
    return "";
  }
  report.written.links += links.length;
  return copyLine([n, relinked]);
}
