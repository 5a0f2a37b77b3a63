import { badInput, tags } from "@hotboard/core";
import { accountGone, appendChange } from "@hotboard/prisma";
import { type AccountDeletion, requireViewer } from "@hotboard/subgraph-kit";
import type { Context } from "../context.ts";
import { closeIdentity } from "../outside/identities.ts";
import { confirmPassword, wrongPassword } from "../passwords/confirm.ts";
import { lockUser, requireAnotherAdmin } from "../stores/locks.ts";
import { lockWithPassword, selectPassword } from "../stores/passwords.ts";

export async function deleteAccount(
  context: Context,
  mode: AccountDeletion,
  password: string | null,
): Promise<boolean> {
  const { id } = requireViewer(context);
  const { db, erasers } = context.stores;
  const stored = await selectPassword(db, "id", id);
  if (!stored) throw accountGone();
  if (stored.passwordHash !== null) {
    if (password === null) throw badInput("password", '"password" is required, since this account has one.');
    await confirmPassword(context, "password", password, stored);
  }
  return db.transaction(
    async (tx) => {
      // Waits for every write in the user's name, and keeps new ones out. A second deletion must not wait
      // here with no timeout, or repeating the request would take every connection of the pool.
      await tx.query("SET LOCAL lock_timeout = '5s'");
      const found = await tx.query("SELECT FROM account.user WHERE id = $1 FOR UPDATE", [id]);
      await tx.query("SET LOCAL lock_timeout = 0");
      if (found.length === 0) throw accountGone();
      if (!(await lockWithPassword(tx, stored))) throw wrongPassword("password");
      const user = await lockUser(tx, id);
      await requireAnotherAdmin(tx, user);

      for (const erase of erasers) await erase(tx, id, mode);
      await closeIdentity(tx, user);
      await tx.orm.account.User.where({ id: BigInt(id) }).deleteAndCount();
      appendChange(tx, tags.everything);
      return true;
    },
    { long: true },
  );
}
