import { type ArticleId, isId, type UserId } from "@hotboard/core";
import type { Queryable, TargetKind } from "@hotboard/prisma";
import type { BodyFormat } from "@hotboard/text";

export interface TargetKey {
  targetKind: TargetKind;
  targetId: string;
}

export interface TargetRow {
  kind: TargetKind;
  targetId: string;
  articleId: ArticleId | null;
  authorId: UserId | null;
  title: string;
  body: string | null;
  format: BodyFormat | null;
  removedAt: string | null;
}

/** The target of the row `key`, which has a `kind` and an `id`. A comment goes with its deleted article. */
const TARGET_OF_KEY = `LATERAL (
  SELECT id AS "articleId", author_id AS "authorId", title, body, format, removed_at
  FROM article.any_article WHERE key.kind = 'ARTICLE' AND id = key.id
  UNION ALL
  SELECT a.id, c.author_id, a.title, c.body, c.format, c.removed_at
  FROM comment.any_comment c JOIN article.any_article a ON a.id = c.article_id WHERE key.kind = 'COMMENT' AND c.id = key.id
  UNION ALL
  SELECT NULL, id, name, NULL, NULL, NULL FROM account.member WHERE key.kind = 'USER' AND id = key.id
  UNION ALL
  SELECT NULL, NULL, name, NULL, NULL, NULL FROM article.live_board WHERE key.kind = 'BOARD' AND id = key.id
  LIMIT 1
) target`;

// To the microsecond, since it is part of a cursor.
const TARGET_COLUMNS = `key.kind, key.id AS "targetId", "articleId", "authorId", title, body, format,
  (extract(epoch FROM target.removed_at) * 1e6)::bigint AS "removedAt"`;

/** Null for a target that has been deleted. */
export async function selectTargets(db: Queryable, keys: readonly TargetKey[]): Promise<(TargetRow | null)[]> {
  const rows = await db.query<TargetRow & { n: string }>(
    `SELECT n, ${TARGET_COLUMNS} FROM unnest($1::text[], $2::bigint[]) WITH ORDINALITY key (kind, id, n), ${TARGET_OF_KEY}`,
    [keys.map(({ targetKind }) => targetKind), keys.map(({ targetId }) => targetId)],
  );
  const found = new Map(rows.map((row) => [Number(row.n), row]));
  return keys.map((_, i) => found.get(i + 1) ?? null);
}

export const removalPosition = ({ removedAt, targetId }: TargetRow): string => `${removedAt} ${targetId}`;

export const isRemovalPosition = (position: string): boolean =>
  /^\d{1,16} /.test(position) && isId(position.slice(position.indexOf(" ") + 1));

/** Latest removal first, from past `position`. */
export function selectRemoved(db: Queryable, position: string | null, limit: number): Promise<TargetRow[]> {
  const [micros = null, id = "0"] = position?.split(" ") ?? [];
  const latest = (kind: TargetKind, view: string, filter: string): string => `(
    SELECT '${kind}' AS kind, id, removed_at FROM ${view} post
    WHERE removed_at IS NOT NULL AND ${filter} AND (removed_at, id) <
      (coalesce(timestamptz 'epoch' + $1::bigint * interval '1 microsecond', 'infinity'), $2::bigint)
    ORDER BY removed_at DESC, id DESC LIMIT $3
  )`;
  return db.query(
    `SELECT ${TARGET_COLUMNS} FROM (
       ${latest("ARTICLE", "article.any_article", "true")} UNION ALL
       ${latest("COMMENT", "comment.any_comment", "(SELECT true FROM article.any_article WHERE id = post.article_id)")}
       ORDER BY removed_at DESC, id DESC LIMIT $3
     ) key, ${TARGET_OF_KEY}
     ORDER BY key.removed_at DESC, key.id DESC`,
    [micros, id, limit],
  );
}
