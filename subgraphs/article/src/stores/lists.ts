import type { Cache, Caches } from "@hotboard/cache";
import { type ArticleId, type BoardId, type Tag, tagKind, tags, type UserId } from "@hotboard/core";
import type { Database } from "@hotboard/prisma";
import { type NumberedPage, selectNumberedPages } from "./page-ranges.ts";

/** Whose articles, the id that they come before, and how many. */
export type ListKey<Owner extends string> = `${Owner} ${string} ${number}`;

/** A board, how many articles to skip, and how many to take. */
export type PageKey = `${BoardId} ${number} ${number}`;

export interface ListCaches {
  siteLists: Cache<ListKey<"0">, ArticleId[]>;
  boardLists: Cache<ListKey<BoardId>, ArticleId[]>;
  authorLists: Cache<ListKey<UserId>, ArticleId[]>;
  pages: Cache<PageKey, NumberedPage>;
}

const articlesBy = tagKind<UserId>("articles-by");

/** Past this offset, a page's index range is rarely in the primary's memory. */
const DEEP_OFFSET = 10_000;

const isDeep = (offsets: string[]): boolean => offsets.every((offset) => Number(offset) >= DEEP_OFFSET);

/** Lists hold ids alone, so that an article's row is cached once however many lists show it. */
export function listCaches(db: Database, caches: Caches): ListCaches {
  const cacheOf = <Key extends string, Value>(
    name: string,
    tagOf: (owner: never) => Tag,
    select: (columns: string[][]) => Promise<Value[]>,
  ) =>
    caches<Key, Value>({
      name,
      maxMegabytes: 2,
      tags: (key) => [tagOf(key.slice(0, key.indexOf(" ")) as never)],
      async load(keys) {
        const parts = keys.map((key) => key.split(" "));
        const values = await select([0, 1, 2].map((column) => parts.map((part) => part[column]!)));
        return new Map(keys.map((key, i) => [key, values[i]!]));
      },
    });

  const newestFirst = (filterAndOrder: string) => async (columns: string[][]) => {
    const rows = await db.query<{ ids: ArticleId[] }>(
      `SELECT ARRAY(SELECT id FROM article.live_article WHERE ${filterAndOrder} LIMIT list.size) AS ids
       FROM unnest($1::bigint[], $2::bigint[], $3::int[]) WITH ORDINALITY list (owner, before, size, n) ORDER BY n`,
      columns,
    );
    return rows.map(({ ids }) => ids);
  };

  // Given a plain `column = owner`, the planner may walk the primary key instead, past every other owner's rows.
  const ownedBy = (column: string): string =>
    `(${column}, id) < (list.owner, list.before) AND ${column} >= list.owner ORDER BY ${column} DESC, id DESC`;

  return {
    siteLists: cacheOf("site-list", () => tags.articles, newestFirst("id < list.before ORDER BY id DESC")),
    boardLists: cacheOf("board-list", tags.listing, newestFirst(ownedBy("board_id"))),
    authorLists: cacheOf("author-list", articlesBy, newestFirst(ownedBy("author_id"))),
    pages: cacheOf("board-page", tags.listing, (columns) =>
      selectNumberedPages(isDeep(columns[1]!) ? db.replica : db, columns),
    ),
  };
}
