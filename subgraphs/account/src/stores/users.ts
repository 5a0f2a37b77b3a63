import type { Cache, Caches } from "@hotboard/cache";
import { type Role, tags, type UserId } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";
import { byId } from "@hotboard/subgraph-kit";
import type { Ban } from "../generated/resolvers.ts";
import type { Name } from "../names.ts";
import { withoutLookAlikes } from "./names.ts";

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

interface NewAccount extends Name {
  id?: string;
  role?: Role;
  passwordHash?: string | null;
  createdMs?: string | null;
}

/** Returns the ids of those whose names were free. Call `fillSkeletons` first. */
export async function insertUsers(db: Queryable, accounts: NewAccount[]): Promise<UserId[]> {
  const users = await db.query<{ id: UserId }>(
    `INSERT INTO account.user (id, name, name_key, name_skeleton, key_skeleton, role, password_hash, created_at)
     SELECT coalesce(id, core.next_id()), name, "nameKey", "nameSkeleton", "keySkeleton", coalesce(role, 'MEMBER'),
       "passwordHash", coalesce(to_timestamp("createdMs" / 1000.0), now())
     FROM json_to_recordset($1) AS account (id bigint, name text, "nameKey" text, "nameSkeleton" text,
       "keySkeleton" text, role text, "passwordHash" text, "createdMs" bigint)
     ON CONFLICT DO NOTHING RETURNING id`,
    [JSON.stringify(await withoutLookAlikes(db, accounts))],
  );
  return users.map(({ id }) => id);
}

export function userCache(db: Queryable, caches: Caches): Cache<UserId, UserRow> {
  return caches({
    name: "user",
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
    maxMegabytes: 2,
    tags: (key) => [tags.name(key)],
    async load(keys) {
      const rows = await db.query<{ key: string; id: UserId }>(
        "SELECT name_key AS key, id FROM account.user WHERE name_key = ANY($1)",
        [keys],
      );
      return new Map(rows.map(({ key, id }) => [key, id]));
    },
  });
}
