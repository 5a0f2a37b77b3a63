import type { UserId } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";
import { type Skeletons, skeletonsOf } from "../skeletons.ts";

const BATCH_SIZE = 500;

const columnsOf = (names: Skeletons[]): [string[], string[]] => [
  names.map(({ nameSkeleton }) => nameSkeleton),
  names.map(({ keySkeleton }) => keySkeleton),
];

/** The unique constraints settle a race between two new names, but only this sees the exempt ones. */
export async function withoutLookAlikes<Name extends Skeletons>(
  db: Queryable,
  names: Name[],
  except: UserId | null = null,
): Promise<Name[]> {
  const others = await db.query<Skeletons>(
    `SELECT name_skeleton AS "nameSkeleton", key_skeleton AS "keySkeleton" FROM account.user
     WHERE (name_skeleton = ANY($1) OR key_skeleton = ANY($2)) AND id IS DISTINCT FROM $3`,
    [...columnsOf(names), except],
  );
  const [written, keys] = columnsOf(others).map((column) => new Set(column));
  return names.filter(({ nameSkeleton, keySkeleton }) => !written!.has(nameSkeleton) && !keys!.has(keySkeleton));
}

/** Gives skeletons to the names of an earlier release or of its export. It must come before a name is taken. */
export async function fillSkeletons(db: Queryable): Promise<void> {
  for (;;) {
    const users = await db.query<{ id: UserId; name: string }>(
      `SELECT id, name FROM account.user WHERE name_skeleton IS NULL ORDER BY id LIMIT ${BATCH_SIZE}`,
    );
    if (users.length === 0) return;
    await db.query(
      `UPDATE account.user u SET name_skeleton = made.name_skeleton, key_skeleton = made.key_skeleton, exemption = u.id
       FROM unnest($1::bigint[], $2::text[], $3::text[]) made (id, name_skeleton, key_skeleton)
       WHERE u.id = made.id AND u.id = ANY($1) AND u.name_skeleton IS NULL`,
      [users.map(({ id }) => id), ...columnsOf(users.map(({ name }) => skeletonsOf(name)))],
    );
  }
}
