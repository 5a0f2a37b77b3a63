import type { ArticleId } from "@hotboard/core";
import type { Database, Transaction } from "@hotboard/prisma";
import type { Consumer } from "@hotboard/subgraph-kit";

const THREADS_AT_ONCE = 1000;
const ROWS_AT_ONCE = 5000;
const BATCHES_PER_RUN = 50;

/** Readers lost these comments with their article. What one batch leaves of a large thread falls to the schedule. */
export const deletedArticles: Consumer<Transaction> = {
  name: "comment-clean-up",
  types: ["article.deleted"],
  async handle(events, tx) {
    await tx.query(
      `UPDATE comment.thread SET abandoned = true WHERE article_id = ANY(ARRAY(
         SELECT article_id FROM comment.thread t
         WHERE article_id = ANY($1) AND NOT EXISTS (SELECT FROM article.any_article WHERE id = t.article_id)
         ORDER BY article_id FOR UPDATE
       ))`,
      [events.map(({ articleId }) => articleId)],
    );
    await clearBatch(tx);
  },
};

export async function clearAbandonedThreads(db: Database): Promise<void> {
  for (let batch = 0; batch < BATCHES_PER_RUN; batch++) if (!(await db.transaction(clearBatch))) return;
}

/** False when there was nothing to clear. */
async function clearBatch(tx: Transaction): Promise<boolean> {
  const threads = await tx.query<{ id: ArticleId }>(
    `SELECT article_id AS id FROM comment.thread WHERE abandoned
     ORDER BY article_id LIMIT ${THREADS_AT_ONCE} FOR UPDATE SKIP LOCKED`,
  );
  if (threads.length === 0) return false;
  const ids = threads.map(({ id }) => id);
  for (const table of ["comment", "commenter", "thread_change"]) {
    const deleted = await tx.query(
      `DELETE FROM comment.${table} WHERE ctid = ANY(ARRAY(
         SELECT doomed.ctid FROM unnest($1::bigint[]) thread (id),
           LATERAL (SELECT ctid FROM comment.${table} WHERE article_id = thread.id OFFSET 0) doomed
         LIMIT ${ROWS_AT_ONCE}
       )) RETURNING true`,
      [ids],
    );
    if (deleted.length === ROWS_AT_ONCE) return true;
  }
  await tx.query("DELETE FROM comment.thread WHERE article_id = ANY($1)", [ids]);
  return true;
}
