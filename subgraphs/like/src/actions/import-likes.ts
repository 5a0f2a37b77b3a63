import type { Transaction } from "@hotboard/prisma";

type Counts = readonly { id: string; count: number }[];

/** At most one entry per id. */
export interface ImportedLikes {
  articles: Counts;
  comments: Counts;
}

const REPLACE_IMPORTED = "DO UPDATE SET count = c.count - c.imported + excluded.imported, imported = excluded.imported";

/**
 * Sets the likes that came from another site, which have no rows behind them. Likes made here are kept, and saving
 * the same numbers again changes nothing. The comments must be written first. The caller announces the articles.
 */
export async function saveImportedLikes(tx: Transaction, { articles, comments }: ImportedLikes): Promise<void> {
  await save(
    tx,
    articles,
    `INSERT INTO likes.article_count AS c (article_id, count, imported)
     SELECT id, count, count FROM unnest($1::bigint[], $2::int[]) given (id, count) ORDER BY id
     ON CONFLICT (article_id) ${REPLACE_IMPORTED}`,
  );
  await save(
    tx,
    comments,
    `INSERT INTO likes.comment_count AS c (comment_id, article_id, count, imported)
     SELECT id, article_id, count, count
     FROM unnest($1::bigint[], $2::int[]) given (id, count) JOIN comment.any_comment USING (id) ORDER BY id
     ON CONFLICT (comment_id) ${REPLACE_IMPORTED}`,
  );
}

async function save(tx: Transaction, counts: Counts, statement: string): Promise<void> {
  const liked = counts.filter(({ count }) => count > 0);
  if (liked.length > 0) await tx.query(statement, [liked.map(({ id }) => id), liked.map(({ count }) => count)]);
}
