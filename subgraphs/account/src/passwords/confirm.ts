import { badInput, type HotboardError, limits, requireText } from "@hotboard/core";
import type { Context } from "../context.ts";
import type { StoredPassword } from "../stores/passwords.ts";
import { matchesPassword } from "./hashing.ts";

/** `account` names what is being guessed at, whether or not it exists. */
export function isRightPassword(
  { stores, address }: Context,
  { field, account, password }: { field: string; account: string; password: string },
  stored: StoredPassword | undefined,
): Promise<boolean> {
  requireText(field, password, { min: 0, max: limits.password.max });
  return stores.guess(account, address, () => matchesPassword(password, stored?.passwordHash ?? null));
}

/** Not UNAUTHENTICATED, which would tell a client that its session is over. */
export const wrongPassword = (field: string): HotboardError => badInput(field, "That is not this account's password.");

/** Asks a signed-in user to prove that the session is in their own hands. */
export async function confirmPassword(
  context: Context,
  field: string,
  password: string,
  stored: StoredPassword,
): Promise<void> {
  const right = await isRightPassword(context, { field, account: `id:${stored.id}`, password }, stored);
  if (!right) throw wrongPassword(field);
}
