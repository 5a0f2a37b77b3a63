import type { BoardId, UserId } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";
import { lookupKey } from "@hotboard/text";

/** Null for one that was asked for and does not exist. */
export interface Filters {
  boardId?: BoardId | null;
  authorId?: UserId | null;
}

export async function resolveFilters(
  db: Queryable,
  board: string | null | undefined,
  author: string | null | undefined,
): Promise<Filters> {
  if (board == null && author == null) return {};
  const [row] = await db.query<Filters>(
    `SELECT (SELECT id FROM article.live_board WHERE slug = $1) AS "boardId",
            (SELECT id FROM account.member WHERE name_key = $2) AS "authorId"`,
    [board, author == null ? null : lookupKey(author)],
  );
  return { boardId: board == null ? undefined : row!.boardId, authorId: author == null ? undefined : row!.authorId };
}
