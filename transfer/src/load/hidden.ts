/** Keeps out what a source hid, where a post and its comments come in separate imports, in either order. */
import { changeRemoval } from "@hotboard/article";
import type { ArticleId } from "@hotboard/core";
import { batchesOf, createTable, execute, type Load, reportNotes } from "./load.ts";

/** A blog may have changed its host, so on one board a path is enough. */
const sameSite = (a: string, b: string, board: string): string =>
  `(${a}.host = ${b}.host AND ${a}.host <> '' OR ${board} = $1)`;

/** Gives a verdict to each stand-in that has matched no article, and whose page may not have been public. */
export async function withholdStandIns(load: Load): Promise<void> {
  const withhold = (verdict: string, condition: string, values?: unknown[]): Promise<number> =>
    execute(
      load,
      `UPDATE staged_article s SET verdict = '${verdict}' WHERE stands_in AND verdict IS NULL AND ${condition}`,
      values,
    );
  if ((await execute(load, "SELECT FROM staged_article WHERE stands_in LIMIT 1")) === 0) return;
  await withhold(
    "hidden",
    `(looks_hidden OR n IN (
       SELECT n FROM staged_address address CROSS JOIN unnest(ARRAY[path, split_part(path, '?', 1)]) page
       JOIN transfer.hidden_address hidden ON hidden.path = page AND ${sameSite("hidden", "address", "hidden.board_id")}
     ))`,
    [load.boardId],
  );
  // A post that came from WordPress has its source id in an address.
  await withhold(
    "unpublished",
    `n IN (
       SELECT n FROM staged_address address WHERE path ~ '\\?p=\\d+$'
         AND NOT EXISTS (SELECT FROM article.old_address old WHERE (old.path, old.host) = (address.path, address.host))
         AND (host, split_part(path, '?', 1)) IN (
           SELECT host, split_part(path, '?', 1) FROM article.old_address JOIN article.source USING (article_id)
           WHERE split_part(path, '?p=', 2) = source_id
         )
     ) AND n NOT IN (SELECT n FROM staged_address JOIN article.old_address USING (path, host))`,
  );
  await withhold(
    "empty",
    `NOT EXISTS (SELECT FROM staged_comment WHERE article_key = s.source_id AND live)
     AND n IN (SELECT n FROM staged_text WHERE body = '')`,
  );
}

/**
 * Leaves in `exposed_article` what earlier imports published at an address that this one is the first to know as hidden.
 * So an article that a moderator has restored stays.
 */
export async function planRemovals(load: Load): Promise<void> {
  await execute(
    load,
    "DELETE FROM staged_hidden hidden USING staged_address shown WHERE (hidden.path, hidden.host) = (shown.path, shown.host)",
  );
  await createTable(
    load,
    "exposed_article",
    `SELECT DISTINCT ON (article_id) article_id AS id, file, row
     FROM staged_hidden hidden
     JOIN article.old_address old ON old.path = hidden.path AND ${sameSite("hidden", "old", "old.board_id")}
     WHERE comment_id IS NULL AND EXISTS (SELECT FROM article.live_article WHERE id = article_id) AND NOT EXISTS (
       SELECT FROM transfer.hidden_address known WHERE (known.path, known.host, known.board_id) = (hidden.path, hidden.host, $1)
     )`,
    [load.boardId],
  );
  await reportNotes(
    load,
    "An earlier import published an article at the address of a hidden post. This import removes it; a moderator can restore it",
    "SELECT file, row FROM exposed_article ORDER BY row",
  );
}

export async function writeHidden(load: Load): Promise<void> {
  await execute(
    load,
    `DELETE FROM transfer.hidden_address hidden USING staged_address shown JOIN new_article USING (n)
     WHERE (hidden.path, hidden.host, hidden.board_id) = (shown.path, shown.host, $1)`,
    [load.boardId],
  );
  await execute(
    load,
    "INSERT INTO transfer.hidden_address (path, host, board_id) SELECT path, host, $1 FROM staged_hidden ON CONFLICT DO NOTHING",
    [load.boardId],
  );
  // Every article is locked before the first board is.
  const exposed = "SELECT id FROM article.article WHERE id IN (SELECT id FROM exposed_article) ORDER BY id";
  await execute(load, `${exposed} FOR UPDATE`);
  for await (const rows of batchesOf<{ id: ArticleId }>(load, exposed)) {
    for (const { id } of rows)
      await changeRemoval(load.tx, id, true, null, "The site that it was imported from hid it.");
  }
}
