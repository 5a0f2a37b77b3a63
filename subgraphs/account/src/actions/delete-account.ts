import { badInput, type UserId } from "@hotboard/core";
import { accountGone, type Transaction, writeAs } from "@hotboard/prisma";
import { type AccountDeletion, requireViewer } from "@hotboard/subgraph-kit";
import type { Context } from "../context.ts";
import { closeIdentity } from "../outside/identities.ts";
import { confirmPassword, wrongPassword } from "../passwords/confirm.ts";
import { lockUserForDeletion, requireAnotherAdmin } from "../stores/locks.ts";
import { lockWithPassword, selectPassword, type StoredPassword } from "../stores/passwords.ts";

/**
 * Others cannot comment on or like a post while it is locked. Posts therefore go a batch to a transaction, and the
 * account goes with the last: a deletion that is cut short can be asked for again.
 */
export async function deleteAccount(
  context: Context,
  mode: AccountDeletion,
  password: string | null,
): Promise<boolean> {
  const viewer = requireViewer(context);
  const { db } = context.stores;
  const stored = await selectPassword(db, "id", viewer.id);
  if (!stored) throw accountGone();
  if (stored.passwordHash !== null) {
    if (password === null) throw badInput("password", '"password" is required, since this account has one.');
    await confirmPassword(context, "password", password, stored);
  }
  while (
    !(await writeAs(db, viewer, (tx) => eraseBatch(context, tx, stored, mode), { long: true, evenIfBanned: true }))
  );
  return true;
}

/** True once the account is gone. */
async function eraseBatch(
  { stores }: Context,
  tx: Transaction,
  stored: StoredPassword,
  mode: AccountDeletion,
): Promise<boolean> {
  const { id } = stored;
  const user = await lockUserForDeletion(tx, id);
  if (!(await lockWithPassword(tx, stored))) throw wrongPassword("password");
  await requireAnotherAdmin(tx, user);

  for (const erase of stores.erasers) await erase(tx, id, mode);
  if (await hasPosts(tx, id)) {
    return false;
  }
  await closeIdentity(tx, user);
  await tx.orm.core.IdempotencyKey.where({ userId: BigInt(id) }).deleteAndCount();
  await tx.orm.account.User.where({ id: BigInt(id) }).deleteAndCount();
  return true;
}

async function hasPosts(tx: Transaction, id: UserId): Promise<boolean> {
  // Given a plain `author_id = $1` and a prolific author, the planner may scan the table for a first match.
  const firstIn = (view: string): string =>
    `(SELECT id FROM ${view} WHERE author_id >= $1 AND author_id <= $1 ORDER BY author_id, id LIMIT 1)`;
  const posts = await tx.query(`${firstIn("article.any_article")} UNION ALL ${firstIn("comment.any_comment")}`, [id]);
  return posts.length > 0;
}
