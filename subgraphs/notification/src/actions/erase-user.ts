import type { Transaction } from "@hotboard/prisma";
import type { EraseUser } from "@hotboard/subgraph-kit";

/** What the user caused in other inboxes holds nothing of theirs, and follows their comments. */
export const eraseUser: EraseUser<Transaction> = async (tx, userId) => {
  await tx.orm.notification.Inbox.where({ userId: BigInt(userId) }).deleteAndCount();
  await tx.orm.notification.Notification.where({ recipientId: BigInt(userId) }).deleteAndCount();
};
