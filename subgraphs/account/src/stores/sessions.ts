import type { Cache, Caches } from "@hotboard/cache";
import { tags, type UserId } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";
import { digest, newSecret } from "../secrets.ts";
import { type Standing, STANDING_COLUMNS } from "./users.ts";

/** Whose a token is, and until when. */
export interface Credential extends Standing {
  sessionId: string;
  expiresAt: number;
}

export interface NewSession {
  token: string;
  expiresAt: Date;
  userId: UserId;
}

export async function insertSession(db: Queryable, userId: UserId, seconds: number): Promise<NewSession> {
  const token = newSecret();
  const expiresAt = new Date(Date.now() + seconds * 1000);
  await db.orm.account.Session.create({ id: digest(token), userId: BigInt(userId), expiresAt });
  return { token, expiresAt, userId };
}

/** By the token's digest. Holds about 50,000. */
export function sessionCache(db: Queryable, caches: Caches): Cache<string, Credential> {
  return caches({
    name: "session",
    maxMegabytes: 32,
    tags: (id, credential) => [tags.session(id), ...(credential ? [tags.user(credential.id)] : [])],
    async load(ids) {
      const rows = await db.query<Credential>(
        `SELECT u.id, ${STANDING_COLUMNS}, s.id AS "sessionId", date_part('epoch', expires_at) * 1000 AS "expiresAt"
         FROM account.session s JOIN account.user u ON u.id = user_id WHERE s.id = ANY($1)`,
        [ids],
      );
      return new Map(rows.map((row) => [row.sessionId, row]));
    },
  });
}
