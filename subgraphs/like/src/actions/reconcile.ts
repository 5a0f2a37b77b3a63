import { timeOfId } from "@hotboard/core";
import type { Database } from "@hotboard/prisma";
import type { Progress } from "@hotboard/subgraph-kit";
import { type Kind, KINDS } from "../kinds.ts";
import { inspectStretch, recount, type Stretch } from "../stores/drift.ts";

const MOST_DIFFERENCES = 100;

async function repair(db: Database, kind: Kind, ids: string[]): Promise<void> {
  if (ids.length > 0) await db.transaction((tx) => recount(tx, kind, ids), { long: true });
}

async function* everyStretch(db: Database, kind: Kind): AsyncGenerator<Stretch> {
  const inspect = (after: string): Promise<Stretch> =>
    db.transaction((tx) => inspectStretch(tx, kind, after), { long: true });
  let stretch = await inspect("0");
  yield stretch;
  while (stretch.next !== null) yield (stretch = await inspect(stretch.next));
}

/** Repairs one stretch of each kind, so a run costs the same on any site. After the last it starts over. */
export async function reconcileSomeCounters(db: Database): Promise<void> {
  const cursors = db.orm.likes.ReconcileCursor;
  for (const kind of KINDS) {
    const cursor = await cursors.where({ kind }).first();
    const { drifted, next } = await inspectStretch(db, kind, String(cursor?.after ?? 0));
    await repair(db, kind, drifted);
    const after = BigInt(next ?? 0);
    await cursors.upsert({ create: { kind, after }, update: { after } });
  }
}

export async function rebuildCounters(db: Database, progress: Progress): Promise<void> {
  // Ids are times, so they tell roughly how far through its kind a stretch is.
  const percentAt = (id: string, firstId: string): number =>
    Math.min(99, (100 * (timeOfId(id) - timeOfId(firstId))) / Math.max(1, Date.now() - timeOfId(firstId)));
  for (const [i, kind] of KINDS.entries()) {
    let first: string | null = null;
    for await (const { drifted, next } of everyStretch(db, kind)) {
      await repair(db, kind, drifted);
      first ??= next;
      progress(100 * i + Math.floor(next === null ? 100 : percentAt(next, first!)), 100 * KINDS.length);
    }
  }
}

export async function checkCounters(db: Database): Promise<string[]> {
  const differences: string[] = [];
  for (const kind of KINDS) {
    for await (const { drifted } of everyStretch(db, kind)) {
      for (const id of drifted) differences.push(`${kind} ${id}: its like count differs from its likes`);
      if (differences.length > MOST_DIFFERENCES)
        return [...differences.slice(0, MOST_DIFFERENCES), "and more like counts"];
    }
  }
  return differences;
}
