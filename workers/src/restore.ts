import { tags } from "@hotboard/core";
import { appendChange, type Database } from "@hotboard/prisma";

/** After a restore or a failover, caches may hold what PostgreSQL no longer has. This spares them waiting for an edit. */
export async function dropCachesIfRestored(db: Database): Promise<void> {
  const restored = await db.query("SELECT FROM core.change_counter WHERE NOT core.is_of_this_history(n)");
  if (restored.length > 0) await db.transaction(async (tx) => appendChange(tx, tags.everything));
}
