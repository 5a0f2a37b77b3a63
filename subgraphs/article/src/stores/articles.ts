import type { Cache, Caches } from "@hotboard/cache";
import { type ArticleId, type BoardId, type ReadScope, type Tag, tags, type UserId } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";
import { byId } from "@hotboard/subgraph-kit";

/** A live article without its body, which lists do not need. */
export interface ArticleRow {
  id: ArticleId;
  boardId: BoardId;
  authorId: UserId | null;
  title: string;
  version: number;
  pinned: boolean;
  locked: boolean;
  createdAt: string;
  editedAt: string | null;
}

export const ARTICLE_COLUMNS = `id, board_id AS "boardId", author_id AS "authorId", title, version, pinned, locked,
  core.iso(created_at) AS "createdAt", core.iso(edited_at) AS "editedAt"`;

export function selectArticles(db: Queryable, ids: ArticleId[]): Promise<ArticleRow[]> {
  return db.query(`SELECT ${ARTICLE_COLUMNS} FROM article.article WHERE id = ANY($1) AND removed_at IS NULL`, [ids]);
}

export function articleCache(db: Queryable, caches: Caches): Cache<ArticleId, ArticleRow> {
  return caches({
    name: "article",
    maxMegabytes: 8,
    tags: (id) => [tags.article(id)],
    load: async (ids) => byId(await selectArticles(db, ids)),
  });
}

/** The rows of a list. One that was deleted since the list was read is left out. */
export async function liveArticles(
  articles: Cache<ArticleId, ArticleRow>,
  ids: readonly ArticleId[],
  scope: ReadScope,
): Promise<ArticleRow[]> {
  return (await articles.getMany(ids, scope)).filter((row) => row !== null);
}

export interface Neighbours {
  id: ArticleId;
  boardId: BoardId;
  newer: ArticleId | null;
  older: ArticleId | null;
}

/** Only the newest article of a board depends on its listing, or each new post would outdate every article on it. */
function neighbourTags(id: ArticleId, found: Neighbours | null): Tag[] {
  if (!found) return [tags.article(id)];
  const { boardId, newer, older } = found;
  const newerTag = newer ? tags.article(newer) : tags.listing(boardId);
  return [tags.article(id), tags.relisted, newerTag, ...(older ? [tags.article(older)] : [])];
}

export function neighbourCache(db: Queryable, caches: Caches): Cache<ArticleId, Neighbours> {
  return caches({
    name: "article-neighbours",
    maxMegabytes: 2,
    tags: neighbourTags,
    load: async (ids) =>
      byId(
        await db.query<Neighbours>(
          `SELECT id, board_id AS "boardId",
             (SELECT n.id FROM article.live_article n
              WHERE (n.board_id, n.id) > (a.board_id, a.id) AND n.board_id <= a.board_id
              ORDER BY n.board_id, n.id LIMIT 1) AS newer,
             (SELECT o.id FROM article.live_article o
              WHERE (o.board_id, o.id) < (a.board_id, a.id) AND o.board_id >= a.board_id
              ORDER BY o.board_id DESC, o.id DESC LIMIT 1) AS older
           FROM article.article a WHERE id = ANY($1)`,
          [ids],
        ),
      ),
  });
}
