import type { Reader } from "@hotboard/prisma";
import { LRUCache } from "lru-cache";
import { type Documents, type Segment, selectDead, selectDocuments } from "./segments.ts";

/** A segment's documents, and which of them are dead. */
export interface Roster extends Documents {
  isDead: Uint8Array;
}

export type Rosters = (db: Reader, segment: Segment) => Promise<Roster>;

const BYTES_PER_DOCUMENT = 17;
/** Enough for 15 million posts. Only the segments in which something is found are ever loaded. */
const MOST_BYTES = 256 * 2 ** 20;
/** So that a segment which was merged away is forgotten. */
const IDLE_MS = 30 * 60_000;

/** What is kept here cannot be stale: a segment's documents never change, and its revision names its dead. */
export function rosterCache(): Rosters {
  const cache = new LRUCache<string, Roster & { revision: string }>({
    max: 1000,
    maxSize: MOST_BYTES,
    sizeCalculation: ({ ids }) => ids.length * BYTES_PER_DOCUMENT,
    ttl: IDLE_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
  });
  return async (db, segment) => {
    const known = cache.get(segment.id);
    if (known?.revision === segment.revision) return known;
    const documents = known ?? (await selectDocuments(db, segment.id));
    const isDead = new Uint8Array(segment.documents);
    if (segment.dead > 0) for (const ordinal of await selectDead(db, segment)) isDead[ordinal] = 1;
    const roster = { ...documents, isDead, revision: segment.revision };
    cache.set(segment.id, roster);
    return roster;
  };
}

/** The living documents whose ids are in a range, both ends included. */
export function livingBetween({ ids, isDead }: Roster, lowest: bigint, highest: bigint): number[] {
  const ordinals: number[] = [];
  for (let i = 0; i < ids.length; i++) if (ids[i]! >= lowest && ids[i]! <= highest && !isDead[i]) ordinals.push(i);
  return ordinals;
}
