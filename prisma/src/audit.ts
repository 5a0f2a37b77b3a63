import type { UserId } from "@hotboard/core";
import type { Transaction } from "./transaction.ts";

export type TargetKind = "ARTICLE" | "COMMENT" | "USER" | "BOARD";

export type AuditAction =
  | "REMOVE"
  | "RESTORE"
  | "PIN"
  | "UNPIN"
  | "LOCK"
  | "UNLOCK"
  | "MOVE"
  | "BAN"
  | "UNBAN"
  | "SET_ROLE"
  | "CREATE_CLAIM_CODE"
  | "RESOLVE_REPORT"
  | "CREATE_BOARD"
  | "UPDATE_BOARD"
  | "DELETE_BOARD";

export interface AuditEntry {
  /** Null for the command line. */
  actorId: UserId | null;
  action: AuditAction;
  targetKind: TargetKind;
  targetId: string;
  reason?: string;
}

/** Returns the entry's id. */
export async function appendAudit(tx: Transaction, entry: AuditEntry): Promise<string> {
  const [row] = await tx.query<{ id: string }>(
    `INSERT INTO core.audit_entry (id, actor_id, action, target_kind, target_id, reason)
     VALUES (core.next_id(), $1, $2, $3, $4, $5) RETURNING id`,
    [entry.actorId, entry.action, entry.targetKind, entry.targetId, entry.reason],
  );
  return row!.id;
}
