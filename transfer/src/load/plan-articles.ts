import { withholdStandIns } from "./hidden.ts";
import { createTable, execute, type Load, reportVerdicts } from "./load.ts";

/**
 * Of rows with one id, the first counts. Rows without an id may rightly be alike, so they are told apart by
 * their number among their twins, which is the same on every run.
 */
export async function settleDuplicates(load: Load, table: string, key: string): Promise<void> {
  await execute(
    load,
    `UPDATE ${table} s SET verdict = CASE WHEN has_id THEN 'duplicate' END,
       source_id = CASE WHEN has_id THEN source_id ELSE source_id || '-' || twin.place END
     FROM (
       SELECT n, row_number() OVER (PARTITION BY ${key} ORDER BY n) AS place FROM ${table}
       WHERE (${key}) IN (SELECT ${key} FROM ${table} GROUP BY ${key} HAVING count(*) > 1)
     ) twin
     WHERE s.n = twin.n AND twin.place > 1`,
  );
}

/** Decides which staged articles are new, and leaves those in `new_article` with their ids. */
export async function planArticles(load: Load): Promise<void> {
  await settleDuplicates(load, "staged_article", "source_id");
  await execute(
    load,
    `UPDATE staged_article s SET id = source.article_id,
       verdict = CASE WHEN s.has_date AND a.created_at <> to_timestamp(s.created_ms / 1000.0) THEN 'clash' ELSE 'imported' END
     FROM article.source LEFT JOIN article.article a ON a.id = source.article_id
     WHERE source.board_id = $1 AND source.source_id = s.source_id COLLATE "default" AND s.verdict IS NULL`,
    [load.boardId],
  );
  await execute(
    load,
    `UPDATE staged_article s SET id = old.article_id, verdict = 'matched'
     FROM staged_address address JOIN article.old_address old USING (path, host)
     WHERE s.stands_in AND coalesce(s.verdict, 'clash') = 'clash' AND address.n = s.n AND old.board_id = $1`,
    [load.boardId],
  );
  await withholdStandIns(load);
  await reportVerdicts(
    load,
    "article",
    "SELECT file, row, verdict FROM staged_article WHERE verdict IS NOT NULL ORDER BY n",
  );

  await execute(
    load,
    "CREATE TEMP VIEW taken_id AS SELECT id FROM article.article UNION ALL SELECT id FROM comment.comment",
  );
  load.report.written.article = await createTable(
    load,
    "new_article",
    `SELECT n, assigned.id, source_id, url, author_key, author_name, created_ms, locked, views,
       likes + coalesce(votes, 0) AS likes
     FROM transfer.assign_ids('SELECT n, created_ms FROM staged_article WHERE verdict IS NULL') assigned
     JOIN staged_article USING (n) LEFT JOIN ${VOTES} USING (source_id)`,
  );
  const { rows } = await load.tx.client.query(
    "SELECT coalesce(sum(likes), 0)::float8 AS likes, coalesce(sum(views), 0)::float8 AS views FROM new_article",
  );
  Object.assign(load.report.written, rows[0]);
}

export const VOTES = "(SELECT source_id, count(*)::int AS votes FROM staged_vote GROUP BY 1) vote";
