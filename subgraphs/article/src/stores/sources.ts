import { type ArticleId, badInput, type BoardId, type CommentId, requireStorable, tagKind } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";
import { possibleAddresses } from "../addresses.ts";

/** Any id or address that an article had where it was imported from. */
export const sourcesTag = tagKind("sources")("all");

export interface SourceLookup {
  boardId: BoardId | null;
  sourceId: string | null;
  url: string | null;
}

interface Match {
  articleId: ArticleId;
  /** The board that it was imported into, wherever it has been moved since. */
  boardId: BoardId;
}

export interface AddressMatch extends Match {
  commentId: CommentId | null;
  host: string;
  path: string;
}

export async function findImportedArticle(
  db: Queryable,
  { boardId, sourceId, url }: SourceLookup,
): Promise<ArticleId | null> {
  const lookups: Match[][] = [];
  if (sourceId !== null) lookups.push(await selectBySourceId(db, sourceId));
  if (url !== null) lookups.push(await selectByUrl(db, url, boardId));
  const [first, second] = lookups;
  if (!first) throw badInput("sourceId", 'Give "sourceId" or "url".');

  const matches = first
    .filter((match) => boardId === null || match.boardId === boardId)
    .filter((match) => second?.some(({ articleId }) => articleId === match.articleId) ?? true);
  if (new Set(matches.map((match) => match.boardId)).size > 1) {
    throw badInput("board", 'Several boards have an article from that source; name one in "board".');
  }
  return matches[0]?.articleId ?? null;
}

function selectBySourceId(db: Queryable, sourceId: string): Promise<Match[]> {
  requireStorable("sourceId", sourceId);
  return db.query(
    `SELECT s.article_id AS "articleId", s.board_id AS "boardId"
     FROM article.source s JOIN article.live_article a ON a.id = s.article_id WHERE s.source_id = $1`,
    [sourceId],
  );
}

/** The closest matches. A host rules out the addresses that are known to have had another. */
async function selectByUrl(db: Queryable, url: string, boardId: BoardId | null): Promise<Match[]> {
  requireStorable("url", url);
  const { host, paths } = possibleAddresses(url);
  const found = (await selectByPaths(db, paths, host)).filter(
    (match) => (!host || !match.host || match.host === host) && (boardId === null || match.boardId === boardId),
  );
  return found.filter((match) => match.path === found[0]!.path && (!host || match.host === found[0]!.host));
}

/** Live articles that had one of these paths: by the order of the paths, then those of this host, then by age. */
export function selectByPaths(db: Queryable, paths: string[], host: string): Promise<AddressMatch[]> {
  return db.query(
    `SELECT o.article_id AS "articleId", o.comment_id AS "commentId", o.board_id AS "boardId", o.host, o.path
     FROM unnest($1::text[]) WITH ORDINALITY wanted (path, n), LATERAL (
       SELECT o.* FROM article.old_address o JOIN article.live_article a ON a.id = o.article_id
       WHERE o.path = wanted.path ORDER BY o.article_id LIMIT 500
     ) o
     ORDER BY wanted.n, o.host <> $2, o.board_id, o.article_id`,
    [paths, host],
  );
}
