import { badInput, type HotboardError, limits, requireText } from "@hotboard/core";
import { requireViewer } from "@hotboard/subgraph-kit";
import type { Context, Stores } from "../context.ts";
import type { StoredPassword } from "../stores/passwords.ts";
import type { Guesser } from "./guessing.ts";
import { matchesPassword } from "./hashing.ts";

export function isRightPassword(
  { guess }: Stores,
  { field, password, ...guesser }: Guesser & { field: string; password: string },
  stored: StoredPassword | undefined,
): Promise<boolean> {
  requireText(field, password, { min: 0, max: limits.password.max });
  return guess(guesser, (trusted) => matchesPassword(password, stored?.passwordHash ?? null, trusted));
}

/** Not UNAUTHENTICATED, which would tell a client that its session is over. */
export const wrongPassword = (field: string): HotboardError =>
  badInput(field, "That is not this account's password.", { reason: "WRONG_PASSWORD" });

/** Asks a signed-in user to prove that the session is in their own hands. */
export async function confirmPassword(
  context: Context,
  field: string,
  password: string,
  stored: StoredPassword,
): Promise<void> {
  const guesser = { account: `id:${stored.id}`, device: requireViewer(context).sessionId, address: null };
  const right = await isRightPassword(context.stores, { field, password, ...guesser }, stored);
  if (!right) throw wrongPassword(field);
}
