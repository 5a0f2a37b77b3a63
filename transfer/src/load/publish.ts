import { countInRanges, lockBoards, recutRanges } from "@hotboard/article";
import { recountThreads } from "@hotboard/comment";
import { type ArticleId, notFound } from "@hotboard/core";
import { appendEventsFrom } from "@hotboard/prisma";
import { writeAuthors } from "./authors.ts";
import { writeHidden } from "./hidden.ts";
import { batchesOf, execute, type Load } from "./load.ts";
import { placeholderKey } from "./plan-comments.ts";

/** Up to here, counting each article into its page range is quicker than counting the ranges afresh. */
const FEW_ARTICLES = 20_000;

const TEXT_AND_AUTHOR = `JOIN staged_text text USING (n) LEFT JOIN relinked_text relinked USING (n)
  LEFT JOIN post_author author ON author.key = author_key`;

/** Moves the planned rows into the site's tables. What makes live writers wait comes last. */
export async function publish(load: Load, progress: (done: number, total: number) => void): Promise<void> {
  const steps = [writeAuthors, writeArticles, writeSources, writeComments, writeCounts, writeHidden, countPages];
  for (const [i, step] of steps.entries()) {
    await step(load);
    progress(i + 1, steps.length);
  }
}

async function writeArticles(load: Load): Promise<void> {
  await execute(
    load,
    `INSERT INTO article.article (id, board_id, author_id, title, body, format, locked, created_at)
     SELECT id, $1, user_id, title, coalesce(relinked.body, text.body), format, locked, to_timestamp(a.created_ms / 1000.0)
     FROM new_article a ${TEXT_AND_AUTHOR}`,
    [load.boardId],
  );
  await appendEventsFrom(
    load.tx,
    "article.imported",
    "SELECT id AS article_id, NULL::bigint AS comment_id FROM new_article",
    [],
  );
}

async function writeSources(load: Load): Promise<void> {
  await execute(
    load,
    "INSERT INTO article.source (source_id, board_id, url, article_id) SELECT source_id, $1, url, id FROM new_article",
    [load.boardId],
  );
  await execute(
    load,
    `INSERT INTO article.old_address (path, article_id, host, comment_id, board_id)
     SELECT *, $1 FROM new_address new
     WHERE comment_id IS NULL OR NOT EXISTS (SELECT FROM article.old_address WHERE (path, article_id) = (new.path, new.article_id))
     ORDER BY path COLLATE "C"`,
    [load.boardId],
  );
}

/** The posts are new, so no counter of theirs can exist yet. */
async function writeCounts(load: Load): Promise<void> {
  await execute(
    load,
    `INSERT INTO likes.article_count (article_id, count, imported) SELECT id, likes, likes FROM new_article WHERE likes > 0;
     INSERT INTO likes.comment_count (comment_id, article_id, count, imported)
     SELECT id, article_id, likes, likes FROM new_comment WHERE likes > 0 AND live;
     INSERT INTO views.article_count (article_id, count) SELECT id, views FROM new_article WHERE views > 0`,
  );
}

async function writeComments(load: Load): Promise<void> {
  // Articles that were here before are held against deletion until the commit.
  const gone = await execute(
    load,
    `WITH held AS (
       SELECT id FROM article.any_article WHERE id IN (SELECT id FROM comment_home WHERE is_stored) ORDER BY id FOR KEY SHARE
     )
     SELECT FROM comment_home home WHERE is_stored AND NOT EXISTS (SELECT FROM held WHERE id = home.id)`,
  );
  if (gone > 0) throw notFound("board", "article any more for some of these comments; run the import again");
  await execute(
    load,
    `INSERT INTO comment.comment (id, article_id, parent_id, path, author_id, body, format, created_at)
     SELECT id, article_id, parent_id, path, user_id, coalesce(relinked.body, text.body), format,
       to_timestamp(c.created_ms / 1000.0)
     FROM new_comment c ${TEXT_AND_AUTHOR} WHERE NOT fills;
     INSERT INTO transfer.imported_comment (article_id, source_id, comment_id)
     SELECT article_id, CASE WHEN live THEN source_id ELSE ${placeholderKey("source_id")} END, id FROM new_comment`,
  );
  // Live writers lock a thread before its comments too.
  await execute(
    load,
    `SELECT FROM comment.thread WHERE article_id IN (SELECT article_id FROM new_comment WHERE fills) ORDER BY article_id FOR UPDATE;
     UPDATE comment.comment placeholder
     SET author_id = user_id, body = coalesce(relinked.body, text.body), format = text.format,
       created_at = to_timestamp(c.created_ms / 1000.0)
     FROM new_comment c ${TEXT_AND_AUTHOR} WHERE fills AND placeholder.id = c.id`,
  );
  await appendEventsFrom(
    load.tx,
    "comment.imported",
    "SELECT article_id, id AS comment_id FROM new_comment WHERE live",
    [],
  );
  const articles = "SELECT DISTINCT article_id AS id FROM new_comment ORDER BY 1";
  for await (const rows of batchesOf<{ id: ArticleId }>(load, articles, 1000)) {
    await recountThreads(
      load.tx,
      rows.map(({ id }) => id),
    );
  }
}

async function countPages({ tx, boardId, report }: Load): Promise<void> {
  if ((await lockBoards(tx, { ids: [boardId] })).length === 0) throw notFound("board", "board any more");
  if (report.written.article <= FEW_ARTICLES) {
    const { rows } = await tx.client.query<{ id: ArticleId }>("SELECT id FROM new_article");
    await countInRanges(
      tx,
      boardId,
      rows.map(({ id }) => id),
      1,
    );
  } else {
    const { rows } = await tx.client.query("SELECT min(id), max(id) FROM new_article");
    await recutRanges(tx, boardId, rows[0].min, rows[0].max);
  }
}
