import type { Reader } from "@hotboard/prisma";
import { LRUCache } from "lru-cache";
import { pacer } from "../../pace.ts";
import type { Term } from "../../text/terms.ts";
import type { Condition } from "../engine.ts";
import { selectLists } from "./block-reader.ts";
import { LongList } from "./long-list.ts";
import { Lists, match } from "./match.ts";
import { LONGEST_LIST } from "./postings.ts";
import { type Roster, rosterCache, type Rosters } from "./rosters.ts";
import { type Segment, SegmentGone } from "./segments.ts";

/** What a query found in one segment. */
export interface Found {
  segment: Segment;
  lists: Lists;
  /** Absent when nothing matched. The ordinals include the dead. */
  matches?: { ordinals: Uint16Array; roster: Roster };
}

export interface Scan {
  condition: Condition;
  /** Further terms whose lists are wanted wherever something matches. */
  scored: Term[];
  /** How many more matches the caller needs, given that the next segment is this one. */
  needed(next: Segment): number;
}

/** A longer list is read in full only where the shorter ones have left a match possible. */
const SHORT_LIST_BYTES = 4096;
const LONG_LIST_CACHE_BYTES = 64 * 2 ** 20;
const FIRST_WAVE_DOCUMENTS = 2000;
/** Bounds the memory that one wave takes. */
const MOST_PROBES = 2000;

/** The parts of segments that are large, and that most searches need. Neither can go stale. */
export interface SegmentCaches {
  rosters: Rosters;
  /** By segment and term. */
  longLists: LRUCache<string, LongList>;
}

export const segmentCaches = (): SegmentCaches => ({
  rosters: rosterCache(),
  longLists: new LRUCache({ maxSize: LONG_LIST_CACHE_BYTES, sizeCalculation: ({ size }) => size }),
});

/** Matches in one segment, reading its long lists only if the others leave a match possible. */
async function matchSegment(
  db: Reader,
  { longLists }: SegmentCaches,
  segment: Segment,
  lists: Lists,
  condition: Condition,
): Promise<Uint16Array> {
  for (const term of lists.unread()) {
    const known = longLists.get(`${segment.id} ${term}`);
    if (known) lists.long.set(term, known);
  }
  const possible = match(condition, lists, segment.documents);
  if (possible.length === 0 || lists.unread().length === 0) return possible;
  for (const { term, bytes } of await selectLists(db, [segment.id], lists.unread(), LONGEST_LIST)) {
    if (term === null) throw new SegmentGone();
    lists.long.set(term, new LongList(bytes));
    longLists.set(`${segment.id} ${term}`, lists.long.get(term));
  }
  return match(condition, lists, segment.documents);
}

export async function readLists(db: Reader, into: Map<string, Lists>, terms: Term[], mostBytes: number): Promise<void> {
  if (terms.length === 0) return;
  for (const row of await selectLists(db, [...into.keys()], terms, mostBytes)) {
    if (row.term === null) throw new SegmentGone();
    into.get(row.segmentId)!.rows.set(row.term, row);
  }
}

/** Takes segments off the front until they hold this many documents. */
function takeWave(waiting: Segment[], documents: number, terms: number): Segment[] {
  let count = 0;
  for (let total = 0; count < waiting.length && total < documents && count * terms < MOST_PROBES; count++) {
    total += waiting[count]!.documents;
  }
  return waiting.splice(0, count);
}

/**
 * Searches segments, newest first, until the caller has enough. They are read in waves, each as large as the
 * matches so far suggest: a common word stops after one or two segments, and a rare one takes the rest at once.
 */
export async function* scan(
  db: Reader,
  caches: SegmentCaches,
  segments: Segment[],
  { condition, scored, needed }: Scan,
): AsyncGenerator<Found> {
  const terms = [...new Set([...condition.all.flat(2), ...condition.none, ...scored])];
  const waiting = [...segments];
  const pace = pacer();
  let searched = 0;
  let matched = 0;
  while (waiting.length > 0 && needed(waiting[0]!) > 0) {
    const expected = (needed(waiting[0]!) * (searched + 0.1)) / (matched + 0.1);
    const wave = takeWave(waiting, Math.max(FIRST_WAVE_DOCUMENTS, expected), terms.length);
    const listsOf = new Map(wave.map(({ id }) => [id, new Lists()]));
    await readLists(db, listsOf, terms, SHORT_LIST_BYTES);

    for (const segment of wave) {
      if (needed(segment) <= 0) return;
      const lists = listsOf.get(segment.id)!;
      const ordinals = await matchSegment(db, caches, segment, lists, condition);
      searched += segment.documents;
      matched += ordinals.length;
      yield {
        segment,
        lists,
        ...(ordinals.length > 0 && { matches: { ordinals, roster: await caches.rosters(db, segment) } }),
      };
      await pace();
    }
  }
}
