import { unavailable } from "@hotboard/core";
import type { Database, Reader, Transaction } from "@hotboard/prisma";
import { CORPORA, type Corpus, type Engine } from "../engine.ts";
import { buildSegment } from "./build.ts";
import { countPosts, findBest, findNewest } from "./find.ts";
import { chooseMerge } from "./merge-policy.ts";
import { merge } from "./merge.ts";
import { livingBetween, type Roster } from "./rosters.ts";
import { segmentCaches } from "./scan.ts";
import { insertSegment, lockSegments, markDead, SegmentGone, selectDamaged, selectSegments } from "./segments.ts";

const MERGE_LOCK = 4_801_000_006;
const READ_ATTEMPTS = 8;

/** A read is several statements and holds no snapshot, so it starts again when a merge overtakes it. */
async function despiteMerges<Result>(read: () => Promise<Result>): Promise<Result> {
  for (let attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof SegmentGone)) throw error;
    }
  }
  throw unavailable("The search index is being rearranged. Try again shortly.");
}

/** An inverted index in two plain tables. Each batch of posts becomes a segment, and small segments are merged. */
export function createPostgresEngine(database: Database): Engine {
  const caches = segmentCaches();
  const { rosters } = caches;

  /** The living documents in a range of ids, segment by segment. */
  async function locate(db: Reader, corpus: Corpus, lowest: bigint, highest: bigint) {
    const found: { segmentId: string; roster: Roster; ordinals: number[] }[] = [];
    for (const segment of await selectSegments(db, corpus)) {
      if (BigInt(segment.maxId) < lowest || BigInt(segment.minId) > highest) continue;
      const roster = await rosters(db, segment);
      found.push({ segmentId: segment.id, roster, ordinals: livingBetween(roster, lowest, highest) });
    }
    return found;
  }

  async function mergeNext(tx: Transaction): Promise<boolean> {
    const [lock] = await tx.query<{ taken: boolean }>(`SELECT pg_try_advisory_xact_lock(${MERGE_LOCK}) AS taken`);
    for (const corpus of lock!.taken ? CORPORA : []) {
      const segments = chooseMerge(await selectSegments(tx, corpus));
      if (segments.length === 0) continue;
      await merge(tx, rosters, corpus, segments);
      return true;
    }
    return false;
  }

  return {
    newest: (db, selection, before, limit) => despiteMerges(() => findNewest(db, caches, selection, before, limit)),
    best: (db, selection, ranking) => despiteMerges(() => findBest(db, caches, selection, ranking)),
    count: (db, target, terms) => despiteMerges(() => countPosts(db, target, terms)),

    async fingerprints(db, corpus, { from, before }) {
      const found = await despiteMerges(() => locate(db, corpus, BigInt(from), BigInt(before) - 1n));
      return found.flatMap(({ roster, ordinals }) =>
        ordinals.map((i) => ({ id: String(roster.ids[i]), fingerprint: roster.fingerprints[i]! })),
      );
    },

    async replace(tx, corpus, ids, documents) {
      const segment = await buildSegment(tx, documents);
      await lockSegments(tx);
      const sorted = BigInt64Array.from(ids, BigInt).toSorted();
      const replaced = new Set(sorted);
      for (const { segmentId, roster, ordinals } of await locate(tx, corpus, sorted[0]!, sorted.at(-1)!)) {
        await markDead(
          tx,
          segmentId,
          ordinals.filter((i) => replaced.has(roster.ids[i]!)),
        );
      }
      if (segment) await insertSegment(tx, { ...segment, corpus });
    },

    identity: async () => "postgres",
    tidy: () => database.transaction(mergeNext, { long: true }),

    async damage() {
      const damaged = await database.transaction(selectDamaged, { long: true });
      return damaged.map(({ id }) => `search index: segment ${id} has lost some of its terms`);
    },
  };
}
