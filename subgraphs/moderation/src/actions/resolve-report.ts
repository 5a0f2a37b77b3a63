import { notFound } from "@hotboard/core";
import { appendAudit, writeAs } from "@hotboard/prisma";
import { requireRole } from "@hotboard/subgraph-kit";
import type { Context } from "../context.ts";
import { REPORT_COLUMNS, type ReportRow } from "../stores/reports.ts";

export function resolveReport(context: Context, id: string): Promise<ReportRow> {
  const moderator = requireRole(context, "MODERATOR");
  return writeAs(context.stores.db, moderator, async (tx) => {
    const [report] = await tx.query<ReportRow>(
      `SELECT ${REPORT_COLUMNS} FROM moderation.report WHERE id = $1 FOR UPDATE`,
      [id],
    );
    if (!report) throw notFound("id", "report");
    if (report.resolved) return report;
    await tx.orm.moderation.Report.where({ id: BigInt(id) }).updateAndCount({ resolved: true });
    const { targetKind, targetId } = report;
    await appendAudit(tx, { actorId: moderator.id, action: "RESOLVE_REPORT", targetKind, targetId });
    return { ...report, resolved: true };
  });
}
