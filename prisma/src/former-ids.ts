import type { Id } from "@hotboard/core";
import type { Queryable } from "./transaction.ts";

/** Loads posts by the ids in links. A post that was once dated in the future is found by its id of that time too. */
export async function loadLinked<T extends Id, Row>(
  db: Queryable,
  ids: readonly T[],
  load: (id: T) => Row | null | Promise<Row | null>,
): Promise<(Row | null)[]> {
  const rows = await Promise.all(ids.map(load));
  const missing = ids.filter((_, i) => rows[i] === null);
  if (missing.length === 0) return rows;
  const renumbered = await db.query<{ id: T; postId: T }>(
    `SELECT id, post_id AS "postId" FROM article.renumbered_post WHERE id = ANY($1)`,
    [missing],
  );
  const current = new Map(renumbered.map(({ id, postId }) => [id, postId]));
  return Promise.all(ids.map((id, i) => (current.has(id) ? load(current.get(id)!) : rows[i]!)));
}
