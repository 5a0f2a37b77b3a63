import { type ArticleId, badInput, type BoardId } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";

export interface SourceLookup {
  boardId: BoardId | null;
  sourceId: string | null;
  url: string | null;
}

export async function findImportedArticle(
  db: Queryable,
  { boardId, sourceId, url }: SourceLookup,
): Promise<ArticleId | null> {
  if (sourceId === null && url === null) throw badInput("sourceId", 'Give "sourceId" or "url".');
  const rows = await db.query<{ id: ArticleId }>(
    `SELECT a.id FROM article.source s JOIN article.live_article a ON a.id = s.article_id
     WHERE ($1::bigint IS NULL OR s.board_id = $1) AND ($2::text IS NULL OR s.source_id = $2) AND ($3::text IS NULL OR s.url = $3)
     LIMIT 2`,
    [boardId, sourceId, url],
  );
  if (rows.length > 1) throw badInput("board", 'Several boards have an article from that source; name one in "board".');
  return rows[0]?.id ?? null;
}
