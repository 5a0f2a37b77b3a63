import type { Cache, Caches } from "@hotboard/cache";
import { type Role, tags, type UserId } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";
import { byId } from "@hotboard/subgraph-kit";
import type { Ban } from "../generated/resolvers.ts";
import type { Name } from "../names.ts";

/** What decides a user's rights. */
export interface Standing {
  id: UserId;
  role: Role;
  /** The ban may have run out: see `currentBan`. */
  banReason: string | null;
  bannedUntil: string | null;
}

export interface UserRow extends Standing {
  name: string;
  bio: string | null;
  hasPassword: boolean;
  createdAt: string;
}

export const STANDING_COLUMNS = `role, ban_reason AS "banReason", core.iso(banned_until) AS "bannedUntil"`;

export const USER_COLUMNS = `id, name, bio, ${STANDING_COLUMNS}, password_hash IS NOT NULL AS "hasPassword",
  core.iso(created_at) AS "createdAt"`;

export const IS_BANNED = "(ban_reason IS NOT NULL AND (banned_until IS NULL OR banned_until > now()))";

export const IS_ACTIVE_ADMIN = `role = 'ADMIN' AND NOT ${IS_BANNED}`;

export function currentBan({ banReason: reason, bannedUntil: until }: Standing): Ban | null {
  return reason !== null && (until === null || Date.parse(until) > Date.now()) ? { reason, until } : null;
}

/** Null when the name is taken. */
export async function insertUser(
  db: Queryable,
  { name, nameKey }: Name,
  role: Role,
  passwordHash: string | null,
): Promise<UserId | null> {
  const [user] = await db.query<{ id: UserId }>(
    `INSERT INTO account.user (id, name, name_key, role, password_hash) VALUES (core.next_id(), $1, $2, $3, $4)
     ON CONFLICT (name_key) DO NOTHING RETURNING id`,
    [name, nameKey, role, passwordHash],
  );
  return user?.id ?? null;
}

/** Kept out of Redis, where a deleted name would lie until its key expired. */
export function userCache(db: Queryable, caches: Caches): Cache<UserId, UserRow> {
  return caches({
    name: "user",
    lifetime: "content",
    maxMegabytes: 16,
    tags: (id) => [tags.user(id)],
    load: async (ids) =>
      byId(await db.query<UserRow>(`SELECT ${USER_COLUMNS} FROM account.user WHERE id = ANY($1)`, [ids])),
  });
}

/** By name key. */
export function userIdCache(db: Queryable, caches: Caches): Cache<string, UserId> {
  return caches({
    name: "user-id",
    lifetime: "content",
    maxMegabytes: 2,
    // Anyone may rename themselves to a name that is free.
    tags: (_, id) => [id ? tags.user(id) : tags.anything],
    async load(keys) {
      const rows = await db.query<{ key: string; id: UserId }>(
        "SELECT name_key AS key, id FROM account.user WHERE name_key = ANY($1)",
        [keys],
      );
      return new Map(rows.map(({ key, id }) => [key, id]));
    },
  });
}
