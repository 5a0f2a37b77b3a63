import { firstIdAt, type UserId } from "@hotboard/core";
import type { Database } from "@hotboard/prisma";

const KEEP_MS = 90 * 86_400_000;
const PRUNED_AT_ONCE = 5000;
const BATCHES_PER_RUN = 100;

/** What is pruned counts as read, which keeps the unread numbers free of gaps. */
export async function sweepNotifications(db: Database): Promise<void> {
  for (let batch = 0; batch < BATCHES_PER_RUN; batch++) {
    const pruned = await db.transaction(async (tx) => {
      const old = await tx.query<{ id: string; userId: UserId }>(
        `SELECT id, recipient_id AS "userId" FROM notification.notification
         WHERE id < $1 ORDER BY id LIMIT ${PRUNED_AT_ONCE}`,
        [firstIdAt(Date.now() - KEEP_MS)],
      );
      await tx.query("SELECT FROM notification.inbox WHERE user_id = ANY($1) ORDER BY user_id FOR UPDATE", [
        old.map(({ userId }) => userId),
      ]);
      await tx.query(
        `WITH gone AS (DELETE FROM notification.notification WHERE id = ANY($1) RETURNING recipient_id, n)
         UPDATE notification.inbox SET read_n = greatest(read_n, last.n)
         FROM (SELECT recipient_id, max(n) AS n FROM gone GROUP BY recipient_id) last WHERE user_id = recipient_id`,
        [old.map(({ id }) => id)],
      );
      return old.length;
    });
    if (pruned < PRUNED_AT_ONCE) return;
  }
}
