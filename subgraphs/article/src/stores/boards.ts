import type { Cache, Caches } from "@hotboard/cache";
import { type ArticleId, type BoardId, type ReadScope, type Role, tags } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";
import { byId } from "@hotboard/subgraph-kit";

export interface BoardRow {
  id: BoardId;
  slug: string;
  name: string;
  description: string | null;
  position: number;
  postingRole: Role;
}

export function toBoardRow(
  board: Omit<BoardRow, "id" | "postingRole"> & { id: bigint; postingRole: string },
): BoardRow {
  return { ...board, id: String(board.id) as BoardId, postingRole: board.postingRole as Role };
}

export interface Boards {
  all(scope: ReadScope): Promise<BoardRow[]>;
  withId(id: string, scope: ReadScope): Promise<BoardRow | null>;
  withSlug(slug: string, scope: ReadScope): Promise<BoardRow | null>;
}

/** A site has few boards, so they are cached as one value. */
export function boardCache(db: Queryable, caches: Caches): Boards {
  const cache = caches<"all", BoardRow[]>({
    name: "boards",
    lifetime: "content",
    tags: () => [tags.boards],
    async load() {
      const boards = await db.orm.article.Board.orderBy([
        (board) => board.position.asc(),
        (board) => board.id.asc(),
      ]).all();
      return new Map([["all", boards.map(toBoardRow)]]);
    },
  });
  const all = async (scope: ReadScope): Promise<BoardRow[]> => (await cache.get("all", scope))!;
  return {
    all,
    withId: async (id, scope) => (await all(scope)).find((board) => board.id === id) ?? null,
    withSlug: async (slug, scope) => (await all(scope)).find((board) => board.slug === slug) ?? null,
  };
}

export interface BoardTotals {
  id: BoardId;
  articleCount: number;
  pinnedIds: ArticleId[];
}

export function selectBoardTotals(db: Queryable, ids: BoardId[]): Promise<BoardTotals[]> {
  return db.query(
    `SELECT id,
       (SELECT coalesce(sum(count), 0)::int FROM article.page_range WHERE board_id = b.id AND level = 1) AS "articleCount",
       ARRAY(SELECT id FROM article.article WHERE board_id = b.id AND pinned AND removed_at IS NULL ORDER BY id DESC)
         AS "pinnedIds"
     FROM unnest($1::bigint[]) b (id)`,
    [ids],
  );
}

export function boardTotalCache(db: Queryable, caches: Caches): Cache<BoardId, BoardTotals> {
  return caches({
    name: "board-totals",
    lifetime: "volatile",
    maxMegabytes: 1,
    tags: () => [tags.listings],
    load: async (ids) => byId(await selectBoardTotals(db, ids)),
  });
}

export async function countRemovedArticles(db: Queryable, ids: readonly BoardId[]): Promise<number[]> {
  const rows = await db.query<{ id: BoardId; count: number }>(
    `SELECT board_id AS id, count(*)::int FROM article.article
     WHERE removed_at IS NOT NULL AND board_id = ANY($1) GROUP BY board_id`,
    [ids],
  );
  const counts = byId(rows);
  return ids.map((id) => counts.get(id)?.count ?? 0);
}
