import type { UserId } from "@hotboard/core";
import type { Connection, Reference } from "@hotboard/subgraph-kit";
import type { AuditRow } from "./stores/audit-log.ts";
import type { ReportRow } from "./stores/reports.ts";
import type { TargetRow } from "./stores/targets.ts";

export type AuditEntryModel = AuditRow;
export type AuditConnectionModel = Connection<AuditRow>;
export type ModerationTargetModel = TargetRow;
export type ModerationTargetConnectionModel = Connection<TargetRow>;
export type ReportModel = ReportRow;
export type ReportConnectionModel = Connection<ReportRow>;
export type UserModel = Reference<UserId>;
