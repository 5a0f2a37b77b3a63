import { parseId } from "@hotboard/core";
import { referenceTo } from "@hotboard/subgraph-kit";
import { report } from "./actions/report.ts";
import { resolveReport } from "./actions/resolve-report.ts";
import type { Resolvers } from "./generated/resolvers.ts";
import { listAuditLog, listRemoved, listReports } from "./queries.ts";

export const resolvers: Resolvers = {
  Query: {
    reports: (_, args, context) => listReports(context, args.resolved, args),
    auditLog: (_, args, context) => listAuditLog(context, args),
    removedContent: (_, args, context) => listRemoved(context, args),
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
