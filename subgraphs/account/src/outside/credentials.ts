import { ReadScope, tagKind, tags } from "@hotboard/core";
import type { AccountDeps } from "../context.ts";
import type { Credential } from "../stores/sessions.ts";
import { type Standing, STANDING_COLUMNS } from "../stores/users.ts";
import { admitIdentity } from "./identities.ts";
import { createVerifier } from "./verify.ts";

interface Holder extends Standing {
  /** The identity's id and the token's, with a space between. */
  key: string;
  revoked: boolean;
  /** Milliseconds since 1970. */
  notBefore: number | null;
}

const identityTag = tagKind("identity");

/** Turns a provider's JWT into a credential, and its subject into a user on first sight. Null without a provider. */
export function outsideCredentials({
  db,
  caches,
  changes,
  settings,
  log,
}: AccountDeps): ((token: string) => Promise<Credential | null>) | null {
  const verify = createVerifier(settings, log);
  if (!verify) return null;
  const holders = caches<string, Holder>({
    name: "outside-session",
    maxMegabytes: 32,
    tags(key, holder) {
      const [identityId, sessionId] = key.split(" ") as [string, string];
      return [identityTag(identityId), tags.session(sessionId), ...(holder ? [tags.user(holder.id)] : [])];
    },
    async load(keys) {
      const rows = await db.query<Holder>(
        `SELECT key, u.id, ${STANDING_COLUMNS}, date_part('epoch', not_before) * 1000 AS "notBefore",
           EXISTS (SELECT FROM account.revoked_token r WHERE r.id = split_part(key, ' ', 2)) AS revoked
         FROM unnest($1::text[]) key
         JOIN account.identity i ON i.id = split_part(key, ' ', 1) JOIN account.user u ON u.id = user_id`,
        [keys],
      );
      return new Map(rows.map((row) => [row.key, row]));
    },
  });

  return async (token) => {
    const outside = await verify(token);
    const { identityId, sessionId, issuedAt, expiresAt } = outside;
    if (expiresAt <= Date.now()) return null;
    const key = `${identityId} ${sessionId}`;
    let holder = await holders.get(key, new ReadScope());
    if (!holder && (await admitIdentity(db, outside))) {
      await changes.sync();
      holder = await holders.get(key, new ReadScope());
    }
    if (!holder || holder.revoked || issuedAt < (holder.notBefore ?? -Infinity)) return null;
    return { ...holder, sessionId, expiresAt };
  };
}
