import { parseId } from "@hotboard/core";
import {
  decodeCursor,
  readPageArgs,
  referenceTo,
  requirePageSize,
  requireRole,
  toConnection,
} from "@hotboard/subgraph-kit";
import { report } from "./actions/report.ts";
import { resolveReport } from "./actions/resolve-report.ts";
import type { Resolvers } from "./generated/resolvers.ts";
import { selectAuditLog } from "./stores/audit-log.ts";
import { selectReports } from "./stores/reports.ts";
import { isRemovalPosition, removalPosition, selectRemoved } from "./stores/targets.ts";

export const resolvers: Resolvers = {
  Query: {
    async reports(_, args, context) {
      requireRole(context, "MODERATOR");
      const { before, limit } = readPageArgs("report", args);
      const rows = await selectReports(context.stores.db, args.resolved, before, limit);
      return toConnection("report", args, rows, ({ id }) => id);
    },
    async auditLog(_, page, context) {
      requireRole(context, "MODERATOR");
      const { before, limit } = readPageArgs("audit", page);
      return toConnection("audit", page, await selectAuditLog(context.stores.db, before, limit), ({ id }) => id);
    },
    async removedContent(_, page, context) {
      requireRole(context, "MODERATOR");
      const position = page.after == null ? null : decodeCursor("after", "removed", page.after, isRemovalPosition);
      const rows = await selectRemoved(context.stores.db, position, requirePageSize("first", page.first) + 1);
      return toConnection("removed", page, rows, removalPosition);
    },
  },
  Mutation: {
    report: (_, args, context) => report(context, args),
    resolveReport: (_, { id }, context) => resolveReport(context, parseId("id", id)),
  },
  Report: {
    target: (row, _, { target }) => target.load(row),
    reporter: ({ reporterId }) => referenceTo(reporterId),
  },
  AuditEntry: {
    target: (row, _, { target }) => target.load(row),
    actor: ({ actorId }) => referenceTo(actorId),
  },
  ModerationTarget: {
    author: ({ authorId }) => referenceTo(authorId),
    removed: ({ removedAt }) => removedAt !== null,
  },
};
