import { topics, type UserId } from "@hotboard/core";
import type { Announcements, Database, Transaction } from "@hotboard/prisma";
import type { Wakeups } from "@hotboard/redis";

/** Makes any that are missing. The lock order is accounts, then inboxes in id order. */
export async function lockInboxes(tx: Transaction, userIds: UserId[]): Promise<void> {
  await tx.query(
    `INSERT INTO notification.inbox (user_id) SELECT id FROM unnest($1::bigint[]) id ORDER BY id
     ON CONFLICT (user_id) DO UPDATE SET read_n = 0 WHERE false`,
    [userIds],
  );
}

export type WakeOnCommit = (tx: Transaction, userIds: UserId[]) => void;

/** A subscription that woke before the commit would read the old inbox, and then sleep. */
export function wakeOnCommit(db: Database, wakeups: Wakeups): WakeOnCommit {
  const waiting = new WeakMap<Announcements, UserId[]>();
  db.onCommit((announcements) => waiting.get(announcements)?.forEach((id) => wakeups.publish(topics.user(id))));
  return (tx, userIds) => void waiting.set(tx.announcements, userIds);
}
