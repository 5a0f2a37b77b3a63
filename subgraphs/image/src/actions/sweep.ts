import type { Database, Transaction } from "@hotboard/prisma";
import { DRAFT_LIFETIME, IS_DRAFT } from "../stores/images.ts";

const BATCH_SIZE = 100;

/** Deletes images that no post or draft can hold. A removed post keeps its images, since it may be restored. */
export async function sweepImages(db: Database): Promise<void> {
  while ((await db.transaction(sweepBatch)) === BATCH_SIZE);
}

async function sweepBatch(tx: Transaction): Promise<number> {
  // Locked first, so that the next statement sees every use that was being recorded.
  const due = await tx.query<{ id: string }>(
    `SELECT id FROM image.image WHERE sweep_at < now() ORDER BY sweep_at LIMIT ${BATCH_SIZE} FOR UPDATE SKIP LOCKED`,
  );
  const ids = due.map(({ id }) => id);
  await tx.query(
    `DELETE FROM image.image i
     WHERE id = ANY($1) AND NOT ${IS_DRAFT} AND (SELECT 1 FROM image.holder WHERE image_id = i.id LIMIT 1) IS NULL`,
    [ids],
  );
  await tx.query(
    `UPDATE image.image i SET sweep_at = CASE WHEN ${IS_DRAFT} THEN created_at + ${DRAFT_LIFETIME} END WHERE id = ANY($1)`,
    [ids],
  );
  return ids.length;
}
