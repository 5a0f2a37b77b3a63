import type { Id } from "@hotboard/core";
import type { Queryable } from "./transaction.ts";

export async function nextIds<T extends Id>(db: Queryable, count: number): Promise<T[]> {
  const rows = await db.query<{ id: T }>("SELECT core.next_id() AS id FROM generate_series(1, $1::int)", [count]);
  return rows.map(({ id }) => id);
}

export async function nextId<T extends Id>(db: Queryable): Promise<T> {
  const [id] = await nextIds<T>(db, 1);
  return id!;
}
