import { compareIds, type ReadScope, tagKind, tags } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";
import { COMMENT_COLUMNS, type CommentRow, isLive, ON_LIVE_ARTICLE, threadTags } from "./comments.ts";

/** Whose comments, the id that they come past, and how many. */
export interface ListKey {
  owner: string;
  past: string;
  limit: number;
}

const commentsBy = tagKind("comments-by");

interface ListSource<Key> {
  getMany(keys: readonly Key[], scope: ReadScope): Promise<CommentRow[][]>;
}

/** Never cached, so replies are at least as new as the `commentCursor` in the same response. */
export function replyLists(db: Queryable): ListSource<ListKey & Pick<CommentRow, "articleId">> {
  return {
    async getMany(keys, scope) {
      for (const { articleId } of keys) scope.dependOn(threadTags(articleId));
      return selectLists(
        db,
        keys,
        "(parent_id, id) > (list.owner, list.past) AND parent_id <= list.owner AND NOT hidden ORDER BY parent_id, id",
      );
    },
  };
}

export function authorLists(db: Queryable): ListSource<ListKey> {
  return {
    async getMany(keys, scope) {
      // A comment leaves the list with its article.
      scope.dependOn([tags.articles, ...keys.map(({ owner }) => commentsBy(owner))]);
      const lists = await selectLists(
        db,
        keys,
        `(author_id, id) < (list.owner, list.past) AND author_id >= list.owner AND ${isLive("c")}
         ORDER BY author_id DESC, id DESC`,
      );
      return lists.map((list) => list.toReversed());
    },
  };
}

/** Each list comes back oldest first. */
async function selectLists(db: Queryable, keys: readonly ListKey[], filterAndOrder: string): Promise<CommentRow[][]> {
  const rows = await db.query<CommentRow & { list: number }>(
    `SELECT list.n::int - 1 AS list, ${COMMENT_COLUMNS}
     FROM unnest($1::bigint[], $2::bigint[], $3::int[]) WITH ORDINALITY list (owner, past, size, n),
       LATERAL (SELECT * FROM comment.comment c WHERE ${ON_LIVE_ARTICLE} AND ${filterAndOrder} LIMIT list.size) c`,
    [keys.map(({ owner }) => owner), keys.map(({ past }) => past), keys.map(({ limit }) => limit)],
  );
  const lists = Map.groupBy(rows, ({ list }) => list);
  return keys.map((_, i) => lists.get(i)?.sort((a, b) => compareIds(a.id, b.id)) ?? []);
}
