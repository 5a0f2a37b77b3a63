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
  withId(id: string, scope: ReadScope): BoardRow | null | Promise<BoardRow | null>;
  withSlug(slug: string, scope: ReadScope): Promise<BoardRow | null>;
}

interface Directory {
  all: BoardRow[];
  byId: Map<string, BoardRow>;
  bySlug: Map<string, BoardRow>;
}

/** A site has few boards, so they are cached as one value. */
export function boardCache(db: Queryable, caches: Caches): Boards {
  const cache = caches<"all", Directory>({
    name: "boards",
    maxMegabytes: 64,
    tags: () => [tags.boards],
    async load() {
      const boards = await db.orm.article.Board.orderBy([
        (board) => board.position.asc(),
        (board) => board.id.asc(),
      ]).all();
      const all = boards.map(toBoardRow);
      return new Map([["all", { all, byId: byId(all), bySlug: new Map(all.map((board) => [board.slug, board])) }]]);
    },
  });
  const directory = async (scope: ReadScope): Promise<Directory> => (await cache.get("all", scope))!;
  return {
    all: async (scope) => (await directory(scope)).all,
    // Every row of a list asks this, so a hit makes no promise.
    withId: (id, scope) =>
      cache.peek("all", scope)?.byId.get(id) ?? directory(scope).then((found) => found.byId.get(id) ?? null),
    withSlug: async (slug, scope) => (await directory(scope)).bySlug.get(slug) ?? null,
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
    maxMegabytes: 1,
    tags: (id) => [tags.listing(id)],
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
