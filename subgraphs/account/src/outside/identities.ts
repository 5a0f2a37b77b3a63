import { randomInt } from "node:crypto";
import { compose, limits, type UserId } from "@hotboard/core";
import { type Database, type Transaction, writeAs } from "@hotboard/prisma";
import { type Name, requireName } from "../names.ts";
import { isReservedName } from "../reserved-names.ts";
import { fillSkeletons } from "../stores/names.ts";
import { currentBan, insertUsers, type UserRow } from "../stores/users.ts";
import type { OutsideToken } from "./verify.ts";

const SUFFIX_DIGITS = 6;

/** Gives an identity a user if it has none. False for a token from before its last account was deleted. */
export async function admitIdentity(db: Database, { identityId, issuedAt, names }: OutsideToken): Promise<boolean> {
  await fillSkeletons(db);
  return writeAs(db, null, async (tx) => {
    // The update changes nothing; it locks the row, so that first requests sent together make one user.
    const [identity] = await tx.query<{ userId: UserId | null; notBefore: number | null }>(
      `INSERT INTO account.identity (id) VALUES ($1) ON CONFLICT (id) DO UPDATE SET id = $1
       RETURNING user_id AS "userId", date_part('epoch', not_before) * 1000 AS "notBefore"`,
      [identityId],
    );
    const { userId, notBefore } = identity!;
    if (notBefore !== null && issuedAt < notBefore) return false;
    if (userId !== null) return true;
    const id = await insertWithFreeName(tx, names);
    await tx.orm.account.Identity.where({ id: identityId }).updateAndCount({ userId: BigInt(id) });
    return true;
  });
}

/**
 * From now on only a newer token makes a new account. The half minute allows for a provider whose clock runs ahead,
 * and a ban's remaining time is added so that deleting the account is no way out of it.
 */
export async function closeIdentity(tx: Transaction, user: UserRow): Promise<void> {
  const ban = currentBan(user);
  await tx.query(
    `UPDATE account.identity SET user_id = NULL, not_before = greatest(now() + interval '30 seconds', $2)
     WHERE user_id = $1`,
    [user.id, ban && (ban.until ?? "9999-12-31T00:00:00Z")],
  );
}

/** A name proves nothing, so one that is taken or reserved gets a number and never leads to the member who holds it. */
async function insertWithFreeName(tx: Transaction, names: string[]): Promise<UserId> {
  const wanted = names.map(usableName).find((name) => name !== null);
  const stem = cut(wanted?.name ?? "member", limits.name.max - SUFFIX_DIGITS - 1);
  let [id] = wanted && !isReservedName(wanted.name) ? await insertUsers(tx, [wanted]) : [];
  while (!id) {
    const name = requireName(`${stem}-${randomInt(10 ** (SUFFIX_DIGITS - 1), 10 ** SUFFIX_DIGITS)}`);
    [id] = await insertUsers(tx, [name]);
  }
  return id;
}

const cut = (text: string, length: number): string => [...text].slice(0, length).join("");

function usableName(claim: string): Name | null {
  // Many providers put an email address here, and names are public.
  if (claim.includes("@")) return null;
  try {
    return requireName(cut(compose(claim), limits.name.max));
  } catch {
    return null;
  }
}
