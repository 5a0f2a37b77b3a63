import {
  type Connection,
  decodeCursor,
  type PageArgs,
  readPageArgs,
  requirePageSize,
  requireRole,
  toConnection,
} from "@hotboard/subgraph-kit";
import type { Context } from "./context.ts";
import { type AuditRow, selectAuditLog } from "./stores/audit-log.ts";
import { type ReportRow, selectReports } from "./stores/reports.ts";
import { isRemovalPosition, removalPosition, selectRemoved, type TargetRow } from "./stores/targets.ts";

export async function listReports(context: Context, resolved: boolean, page: PageArgs): Promise<Connection<ReportRow>> {
  requireRole(context, "MODERATOR");
  const { before, limit } = readPageArgs("report", page);
  return toConnection("report", page, await selectReports(context.stores.db, resolved, before, limit), ({ id }) => id);
}

export async function listAuditLog(context: Context, page: PageArgs): Promise<Connection<AuditRow>> {
  requireRole(context, "MODERATOR");
  const { before, limit } = readPageArgs("audit", page);
  return toConnection("audit", page, await selectAuditLog(context.stores.db, before, limit), ({ id }) => id);
}

export async function listRemoved(context: Context, page: PageArgs): Promise<Connection<TargetRow>> {
  requireRole(context, "MODERATOR");
  const position = page.after == null ? null : decodeCursor("after", "removed", page.after, isRemovalPosition);
  const rows = await selectRemoved(context.stores.db, position, requirePageSize("first", page.first) + 1);
  return toConnection("removed", page, rows, removalPosition);
}
