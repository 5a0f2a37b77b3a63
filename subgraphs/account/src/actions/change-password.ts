import { badInput } from "@hotboard/core";
import { accountGone, type Database, writeAs } from "@hotboard/prisma";
import { requireMember } from "@hotboard/subgraph-kit";
import type { Context } from "../context.ts";
import { confirmPassword, wrongPassword } from "../passwords/confirm.ts";
import { hashPassword } from "../passwords/hashing.ts";
import { lockUserNamed } from "../stores/locks.ts";
import { lockWithPassword, replacePassword, selectPassword } from "../stores/passwords.ts";

export async function changePassword(context: Context, current: string, next: string): Promise<boolean> {
  const member = requireMember(context);
  const { id, sessionId } = member;
  const { db } = context.stores;
  const stored = await selectPassword(db, "id", id);
  if (!stored) throw accountGone();
  if (stored.passwordHash === null) throw badInput("current", "This account has no password to change.");
  await confirmPassword(context, "current", current, stored);
  const passwordHash = await hashPassword("next", next, true);
  return writeAs(db, member, async (tx) => {
    if (!(await lockWithPassword(tx, stored))) throw wrongPassword("current");
    await replacePassword(tx, id, passwordHash, sessionId);
    return true;
  });
}

export async function resetPassword(db: Database, name: string, password: string): Promise<void> {
  const passwordHash = await hashPassword("password", password);
  await writeAs(db, null, async (tx) => replacePassword(tx, (await lockUserNamed(tx, name)).id, passwordHash));
}
