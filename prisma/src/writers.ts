import { accountBanned, forbidden, hasRole, type Role, sessionEnded, type UserId } from "@hotboard/core";
import { BUSY, type Busy } from "./busy.ts";
import { accountGone } from "./members.ts";
import type { Transaction } from "./transaction.ts";

/** Whom a write is made for, as they stood when their request began. A `Viewer` is one. */
export interface Writer {
  id: UserId;
  role?: Role;
  sessionId?: string;
}

interface Standing {
  /** Null for an account that is gone. */
  role: Role | null;
  held: boolean;
  banned: boolean;
  signed_out: boolean;
}

/**
 * Holds each writer's account, role and session as they are until the commit. Answers each with null if they may
 * write, or with why not. It comes first in a transaction, and also bounds every later wait for a lock.
 */
export async function lockWriters(
  tx: Transaction,
  writers: Writer[],
  { lockWaitMs, evenIfBanned = false }: { lockWaitMs: number; evenIfBanned?: boolean },
): Promise<(Error | Busy | null)[]> {
  const standings = await tx.query<Standing>("SELECT * FROM account.lock_writers($1, $2, $3)", [
    writers.map(({ id }) => id),
    writers.map(({ sessionId }) => sessionId),
    lockWaitMs,
  ]);
  return standings.map((standing, i) => judge(writers[i]!, standing, evenIfBanned));
}

function judge(
  writer: Writer,
  { role, held, banned, signed_out }: Standing,
  evenIfBanned: boolean,
): Error | Busy | null {
  if (role === null) return accountGone();
  if (signed_out) return sessionEnded();
  if (banned && !evenIfBanned) return accountBanned();
  // The action's own guards judged by the role that the request began with.
  if (!hasRole({ role }, writer.role ?? "MEMBER")) return forbidden("Your role was lowered during this request.");
  return held ? null : BUSY;
}

/**
 * Call it before taking a right or a session from a user. It waits for the writes that are being made in their name,
 * and keeps new ones out until the commit.
 */
export async function excludeWriter(tx: Transaction, id: UserId): Promise<void> {
  await tx.query("SELECT pg_advisory_xact_lock($1::bigint)", [id]);
}
