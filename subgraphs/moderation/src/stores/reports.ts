import type { UserId } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";
import type { TargetKey } from "./targets.ts";

export interface ReportRow extends TargetKey {
  id: string;
  reporterId: UserId | null;
  reason: string;
  resolved: boolean;
  createdAt: Date;
}

export const REPORT_COLUMNS = `id, target_kind AS "targetKind", target_id AS "targetId", reporter_id AS "reporterId",
  reason, resolved, created_at AS "createdAt"`;

export function selectReports(db: Queryable, resolved: boolean, before: string, limit: number): Promise<ReportRow[]> {
  // Given a plain `resolved = $1`, the planner may walk the primary key, past every resolved report.
  return db.query(
    `SELECT ${REPORT_COLUMNS} FROM moderation.report WHERE (resolved, id) < ($1, $2) AND resolved >= $1
     ORDER BY resolved DESC, id DESC LIMIT $3`,
    [resolved, before, limit],
  );
}
