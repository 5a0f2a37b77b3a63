import type { Transaction } from "@hotboard/prisma";
import type { EraseUser } from "@hotboard/subgraph-kit";

/** Reports and audit entries are the site's record, so they stay in either mode, with nobody's name on them. */
export const eraseUser: EraseUser<Transaction> = async (tx, userId) => {
  await tx.orm.moderation.Report.where({ reporterId: BigInt(userId) }).updateAndCount({ reporterId: null });
  await tx.orm.core.AuditEntry.where({ actorId: BigInt(userId) }).updateAndCount({ actorId: null });
};
