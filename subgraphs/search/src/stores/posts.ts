import type { ArticleId, BoardId, UserId } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";
import type { BodyFormat } from "@hotboard/text";
import type { Corpus } from "../engines/engine.ts";
import { TERMS_VERSION } from "../text/terms.ts";

/** A live article or comment. A comment has its article's title. */
export interface PostRow {
  id: string;
  articleId: ArticleId;
  boardId: BoardId;
  authorId: UserId | null;
  title: string;
  body: string;
  format: BodyFormat;
}

export interface Fingerprinted {
  id: string;
  fingerprint: number;
}

const SOURCES = {
  article: {
    view: "article.live_article p",
    columns: `p.id AS "articleId", p.title`,
    indexed: "p.title, p.body",
  },
  comment: {
    view: "comment.live_comment p",
    columns: `p.article_id AS "articleId", (SELECT title FROM article.live_article WHERE id = p.article_id) AS title`,
    indexed: "p.body",
  },
};

const columns = (corpus: Corpus): string =>
  `p.id, p.board_id AS "boardId", p.author_id AS "authorId", p.body, p.format, ${SOURCES[corpus].columns}`;

const fingerprint = (corpus: Corpus): string =>
  `hashtext(concat_ws(' ', ${TERMS_VERSION}, p.board_id, coalesce(p.author_id, 0), p.format, ${SOURCES[corpus].indexed})) AS fingerprint`;

const withIds = (corpus: Corpus): string => `FROM ${SOURCES[corpus].view} WHERE p.id = ANY($1::bigint[])`;

export function selectPosts(db: Queryable, corpus: Corpus, ids: string[]): Promise<PostRow[]> {
  return db.query(`SELECT ${columns(corpus)} ${withIds(corpus)}`, [ids]);
}

export function selectPostsToIndex(db: Queryable, corpus: Corpus, ids: string[]): Promise<(PostRow & Fingerprinted)[]> {
  return db.query(`SELECT ${columns(corpus)}, ${fingerprint(corpus)} ${withIds(corpus)}`, [ids]);
}

/** In bytes. PostgreSQL knows a text's size without reading it. */
export function selectSizes(db: Queryable, corpus: Corpus, ids: string[]): Promise<{ id: string; size: number }[]> {
  return db.query(`SELECT p.id, octet_length(p.body) AS size ${withIds(corpus)}`, [ids]);
}

export function selectFingerprints(db: Queryable, corpus: Corpus, ids: string[]): Promise<Fingerprinted[]> {
  return db.query(`SELECT p.id, ${fingerprint(corpus)} ${withIds(corpus)}`, [ids]);
}

/** The next ids below `before`, newest first. */
export async function selectIds(db: Queryable, corpus: Corpus, before: string, limit: number): Promise<string[]> {
  const rows = await db.query<{ id: string }>(
    `SELECT p.id FROM ${SOURCES[corpus].view} WHERE p.id < $1 ORDER BY p.id DESC LIMIT $2`,
    [before, limit],
  );
  return rows.map(({ id }) => id);
}

export async function countPosts(db: Queryable): Promise<number> {
  const [row] = await db.query<{ count: number }>(
    `SELECT ((SELECT count(*) FROM article.live_article) + (SELECT count(*) FROM comment.live_comment))::int AS count`,
  );
  return row!.count;
}
