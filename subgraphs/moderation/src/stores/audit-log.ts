import type { UserId } from "@hotboard/core";
import type { AuditAction, Queryable } from "@hotboard/prisma";
import type { TargetKey } from "./targets.ts";

export interface AuditRow extends TargetKey {
  id: string;
  actorId: UserId | null;
  action: AuditAction;
  reason: string | null;
  createdAt: Date;
}

export function selectAuditLog(db: Queryable, before: string, limit: number): Promise<AuditRow[]> {
  return db.query(
    `SELECT id, actor_id AS "actorId", action, target_kind AS "targetKind", target_id AS "targetId", reason,
       created_at AS "createdAt"
     FROM core.audit_entry WHERE id < $1 ORDER BY id DESC LIMIT $2`,
    [before, limit],
  );
}
