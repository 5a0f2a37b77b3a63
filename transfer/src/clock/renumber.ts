import { lockBoards, recutRanges } from "@hotboard/article";
import { recountThreads } from "@hotboard/comment";
import type { ArticleId, BoardId } from "@hotboard/core";
import { appendEventsFrom, SCHEMAS, type Transaction } from "@hotboard/prisma";
import { DERIVED_DOMAINS } from "../archive/tables.ts";

/** Columns with these names hold a post's id, in whichever table they are. */
const REFERENCES = ["article_id", "comment_id", "parent_id", "post_id", "target_id", "cause_id", "result_id"];

/** Gives each post in the table `renumbered` its new id and that id's time, along with all that refers to it. */
export async function renumberPosts(tx: Transaction): Promise<void> {
  const { rows: articles } = await tx.client.query<{ id: ArticleId; boardId: BoardId }>(
    `SELECT coalesce(new_id, a.id) AS id, board_id AS "boardId" FROM article.article a LEFT JOIN renumbered USING (id)
     WHERE a.id IN (SELECT id FROM renumbered UNION SELECT article_id FROM comment.comment JOIN renumbered USING (id))
     ORDER BY a.id FOR UPDATE OF a`,
  );
  const articleIds = articles.map(({ id }) => id);
  const boards = await lockBoards(tx, { ids: [...new Set(articles.map(({ boardId }) => boardId))] });

  for (const { table, column } of await listReferences(tx)) {
    await tx.client.query(`UPDATE ${table} t SET ${column} = r.new_id FROM renumbered r WHERE t.${column} = r.id`);
  }
  for (const table of ["article.article", "comment.comment"]) {
    await tx.client.query(
      `UPDATE ${table} t SET id = new_id, created_at = to_timestamp((new_id >> 20) / 1000.0)
       FROM renumbered r WHERE t.id = r.id`,
    );
  }
  await tx.client.query("INSERT INTO article.former_id (id, post_id) TABLE renumbered");
  await renumberPaths(tx, articleIds);
  await recountThreads(tx, articleIds);
  const { rows } = await tx.client.query<{ first: string }>("SELECT min(new_id) AS first FROM renumbered");
  for (const { id } of boards) await recutRanges(tx, id, rows[0]!.first);
  await announce(tx, articleIds);
}

/** The outbox is first: that waits for the workers who are writing rows with the old ids. */
function listReferences(tx: Transaction): Promise<{ table: string; column: string }[]> {
  return tx.query(
    `SELECT format('%I.%I', nspname, relname) AS table, attname AS column
     FROM pg_attribute JOIN pg_class c ON c.oid = attrelid JOIN pg_namespace n ON n.oid = relnamespace
     WHERE relkind = 'r' AND nspname = ANY($1) AND attname = ANY($2) AND atttypid = 'bigint'::regtype
     ORDER BY relname <> 'outbox', 1, 2`,
    [SCHEMAS.filter((schema) => !DERIVED_DOMAINS.includes(schema)), REFERENCES],
  );
}

async function renumberPaths(tx: Transaction, articleIds: ArticleId[]): Promise<void> {
  await tx.client.query(
    `UPDATE comment.comment c SET path = mended.path
     FROM (
       SELECT old.id, string_agg(coalesce(int8send(new_id), step), '' ORDER BY start) AS path
       FROM comment.comment old, generate_series(1, length(path), 8) start, substr(path, start, 8) step
       LEFT JOIN renumbered r ON r.id = ('x' || encode(step, 'hex'))::bit(64)::bigint
       WHERE article_id = ANY($1) GROUP BY old.id
     ) mended
     WHERE c.id = mended.id AND c.path <> mended.path`,
    [articleIds],
  );
}

/** To rankings and search, the old ids are deleted and the new ones imported. */
async function announce(tx: Transaction, articleIds: ArticleId[]): Promise<void> {
  const former = (table: string, columns: string): string =>
    `SELECT ${columns} FROM article.former_id f JOIN ${table} post ON post.id = f.post_id WHERE f.id IN (SELECT id FROM renumbered)`;
  await appendEventsFrom(
    tx,
    "article.deleted",
    former("article.article", "f.id AS article_id, NULL::bigint AS comment_id"),
    [],
  );
  await appendEventsFrom(tx, "comment.deleted", former("comment.comment", "article_id, f.id AS comment_id"), []);
  await appendEventsFrom(
    tx,
    "article.imported",
    "SELECT unnest($1::bigint[]) AS article_id, NULL::bigint AS comment_id",
    [articleIds],
  );
  await appendEventsFrom(
    tx,
    "comment.imported",
    "SELECT article_id, id AS comment_id FROM comment.live_comment WHERE article_id = ANY($1)",
    [articleIds],
  );
}
