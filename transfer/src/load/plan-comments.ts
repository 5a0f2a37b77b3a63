import { limits } from "@hotboard/core";
import { createTable, execute, type Load, reportNotes, reportVerdicts } from "./load.ts";
import { settleDuplicates, VOTES } from "./plan-articles.ts";

/** A path holds eight bytes for each level, and the top level is depth 0. */
const LONGEST_PATH = 8 * (limits.commentDepth + 1);

/**
 * A skipped comment's placeholder is remembered under this key, which no source id has. So a later import can fill it
 * with the corrected comment, and can tell it from a comment that was deleted here.
 */
export const placeholderKey = (sourceId: string): string => `(${sourceId} || E'\\n')`;

/** Decides which staged comments are new, and leaves those in `new_comment` with their ids and paths. */
export async function planComments(load: Load): Promise<void> {
  await resolveKeys(load);
  await settleDuplicates(load, "staged_comment", "article_key, source_id");
  await findArticles(load);
  await execute(
    load,
    `UPDATE staged_comment s SET id = known.comment_id, verdict = 'imported' FROM transfer.imported_comment known
     WHERE s.verdict IS NULL AND known.article_id = s.article_id AND known.source_id = s.source_id COLLATE "default";
     UPDATE staged_comment s SET id = known.comment_id, verdict = CASE WHEN NOT live THEN 'imported' END
     FROM transfer.imported_comment known WHERE s.verdict IS NULL AND known.article_id = s.article_id
       AND known.source_id = ${placeholderKey("s.source_id")} COLLATE "default"`,
  );
  await reportVerdicts(
    load,
    "comment",
    "SELECT file, row, verdict FROM staged_comment WHERE verdict IS NOT NULL AND live ORDER BY n",
  );
  await assignIds(load);
  await buildPaths(load);
  // A skipped comment stays only as the ancestor of a live one.
  await execute(
    load,
    `DELETE FROM numbered_comment stub WHERE NOT live AND NOT EXISTS (
       SELECT FROM comment_path JOIN numbered_comment reply USING (id), generate_series(1, length(path) - 8, 8) at
       WHERE reply.live AND substr(path, at, 8) = int8send(stub.id)
     )`,
  );
  await createTable(
    load,
    "new_comment",
    `SELECT n, c.id, article_id, path, source_id, author_key, author_name, created_ms, live, fills,
       likes + coalesce(votes, 0) AS likes,
       CASE WHEN length(path) > 8 THEN ('x' || encode(substr(path, length(path) - 15, 8), 'hex'))::bit(64)::bigint END AS parent_id
     FROM numbered_comment c JOIN comment_path USING (id) LEFT JOIN ${VOTES} USING (source_id)`,
  );
  const { rows } = await load.tx.client.query("SELECT count(*)::int FROM new_comment WHERE live");
  load.report.written.comment = rows[0].count;
}

/** Gives every comment its article's source id, and its parent's. */
async function resolveKeys(load: Load): Promise<void> {
  await execute(
    load,
    `UPDATE staged_comment s SET article_key = parent.article_key FROM staged_comment parent
     WHERE s.article_key IS NULL AND parent.source_id = s.parent_key;
     UPDATE staged_comment SET article_key = parent_key, parent_key = NULL WHERE article_key IS NULL;
     UPDATE staged_comment s SET parent_key = parent.source_id FROM staged_comment parent
     WHERE parent.article_key = s.article_key AND parent.alias = s.parent_key`,
  );
}

async function findArticles(load: Load): Promise<void> {
  // A key that this input holds means what it holds, even where the row was refused for a clash.
  await createTable(
    load,
    "comment_home",
    `SELECT key, coalesce(fresh.id, stored.id) AS id, stored.id IS NOT NULL AS is_stored,
       seen.verdict IN ('hidden', 'unpublished') AS is_withheld
     FROM (SELECT DISTINCT article_key AS key FROM staged_comment) wanted
     LEFT JOIN new_article fresh ON fresh.source_id = key
     LEFT JOIN staged_article seen ON seen.source_id = key AND seen.verdict <> 'duplicate'
     LEFT JOIN article.source ON source.source_id = key COLLATE "default" AND source.board_id = $1
     LEFT JOIN article.article stored
       ON stored.id = coalesce(seen.id, source.article_id) AND (seen.verdict IS NULL OR seen.verdict IN ('imported', 'matched'))`,
    [load.boardId],
  );
  await execute(
    load,
    `UPDATE staged_comment SET article_id = home.id, verdict = CASE WHEN is_withheld THEN 'withheld' WHEN home.id IS NULL THEN 'homeless' END
     FROM comment_home home WHERE home.key = article_key AND verdict IS NULL;
     UPDATE staged_comment s SET verdict = 'duplicate' FROM (
       SELECT n, row_number() OVER (PARTITION BY article_id, source_id ORDER BY n) AS place FROM staged_comment
       WHERE verdict IS NULL AND article_id IN (SELECT id FROM comment_home GROUP BY id HAVING count(*) > 1)
     ) twin WHERE twin.n = s.n AND place > 1;
     ANALYZE staged_comment`,
  );
}

async function assignIds(load: Load): Promise<void> {
  // No article and comment share an id, as none do that the site itself has issued.
  await execute(
    load,
    `DO $$ BEGIN IF EXISTS (SELECT FROM staged_comment) THEN CREATE INDEX ON new_article (id); END IF; END $$;
     CREATE OR REPLACE TEMP VIEW taken_id AS
     SELECT id FROM article.article UNION ALL SELECT id FROM comment.comment UNION ALL SELECT id FROM new_article`,
  );
  // A comment that fills a placeholder takes its id and its place.
  await createTable(
    load,
    "numbered_comment",
    `WITH fresh AS (
       SELECT n, coalesce(s.id, assigned.id) AS id, s.id IS NOT NULL AS fills, file, row, article_id, source_id,
         parent_key, author_key, author_name, created_ms, likes, live
       FROM transfer.assign_ids('SELECT n, created_ms FROM staged_comment WHERE verdict IS NULL') assigned
       JOIN staged_comment s USING (n)
     )
     SELECT c.*, CASE WHEN NOT c.fills THEN parent.id END AS new_parent_id,
       substr(stored.path, 1, length(stored.path) - 8 * c.fills::int) AS stored_parent_path
     FROM fresh c
     LEFT JOIN fresh parent ON parent.article_id = c.article_id AND parent.source_id = c.parent_key
     LEFT JOIN transfer.imported_comment known
       ON known.article_id = c.article_id AND known.source_id = c.parent_key COLLATE "default"
     LEFT JOIN transfer.imported_comment held
       ON held.article_id = c.article_id AND held.source_id = ${placeholderKey("c.parent_key")} COLLATE "default"
     LEFT JOIN comment.comment stored
       ON stored.id = CASE WHEN c.fills THEN c.id ELSE coalesce(known.comment_id, held.comment_id) END`,
  );
  await execute(load, "CREATE INDEX ON numbered_comment (new_parent_id) WHERE new_parent_id IS NOT NULL");
}

async function buildPaths(load: Load): Promise<void> {
  const below = (parent: string): string =>
    `substr(${parent}, 1, ${LONGEST_PATH - 8}) || int8send(c.id), length(${parent}) >= ${LONGEST_PATH}`;
  // OFFSET 0 keeps each level an index lookup, so that one long chain of replies costs no more than many short ones.
  await createTable(
    load,
    "comment_path",
    `WITH RECURSIVE tree (id, path, too_deep) AS (
       SELECT id, ${below("coalesce(stored_parent_path, '')")} FROM numbered_comment c WHERE new_parent_id IS NULL
       UNION ALL
       SELECT c.id, ${below("tree.path")}
       FROM tree, LATERAL (SELECT id FROM numbered_comment WHERE new_parent_id = tree.id OFFSET 0) c
     )
     SELECT id, coalesce(path, int8send(id)) AS path, too_deep FROM numbered_comment LEFT JOIN tree USING (id)`,
  );
  const rowsWhere = (condition: string): string =>
    `SELECT file, row FROM numbered_comment JOIN comment_path USING (id) WHERE live AND ${condition} ORDER BY n`;
  await reportNotes(
    load,
    "A reply became a top-level comment, as its parent is missing, on another article, or a reply to it",
    rowsWhere("parent_key IS NOT NULL AND length(path) = 8"),
  );
  await reportNotes(
    load,
    `A reply more than ${limits.commentDepth} levels deep moved up to that level`,
    rowsWhere("too_deep"),
  );
}
