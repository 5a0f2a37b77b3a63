import { nextId, type Transaction } from "@hotboard/prisma";
import type { Corpus } from "../engine.ts";
import { BlockReader } from "./block-reader.ts";
import { BlockWriter } from "./block-writer.ts";
import { emptyPostings, MOST_DOCUMENTS, type Postings } from "./postings.ts";
import type { Rosters } from "./rosters.ts";
import { type Documents, insertSegment, lockSegments, markDead, type Segment, selectDead } from "./segments.ts";

interface Source {
  segment: Segment;
  reader: BlockReader;
  /** Each document's ordinal in the new segment, or -1 for the dead. */
  moves: Int32Array;
}

/** Joins lists term by term, until a reader must refill, the writer must flush, or none is left. */
function copyLists(sources: Source[], writer: BlockWriter, read: Postings): "refill" | "flush" | "done" {
  const { ordinals, frequencies } = writer.postings;
  for (;;) {
    let term = Infinity;
    for (const { reader } of sources) if (reader.term < term) term = reader.term;
    if (term < 0) return "refill";
    if (term === Infinity) return "done";
    let count = 0;
    for (const { reader, moves } of sources) {
      if (reader.term !== term) continue;
      for (let i = 0, length = reader.take(read); i < length; i++) {
        const ordinal = moves[read.ordinals[i]!]!;
        if (ordinal < 0) continue;
        ordinals[count] = ordinal;
        frequencies[count++] = read.frequencies[i]!;
      }
    }
    if (count > 0 && writer.add(term, count)) return "flush";
  }
}

/** Replaces segments with one that holds their living documents. Only one merge may run at a time. */
export async function merge(tx: Transaction, rosters: Rosters, corpus: Corpus, segments: Segment[]): Promise<void> {
  const size = segments.reduce((sum, { documents, dead }) => sum + documents - dead, 0);
  const merged: Documents = {
    ids: new BigInt64Array(size),
    lengths: new Uint32Array(size),
    fingerprints: new Int32Array(size),
  };
  const sources: Source[] = [];
  let next = 0;
  for (const segment of segments.filter(({ documents, dead }) => dead < documents)) {
    const roster = await rosters(tx, segment);
    const moves = Int32Array.from(roster.isDead, (isDead, ordinal) => {
      if (isDead) return -1;
      for (const column of ["ids", "lengths", "fingerprints"] as const) merged[column][next] = roster[column][ordinal]!;
      return next++;
    });
    sources.push({ segment, moves, reader: new BlockReader(tx, segment.id) });
  }

  const id = await nextId(tx);
  const writer = new BlockWriter(tx, id);
  const read = emptyPostings(MOST_DOCUMENTS);
  for (let need; need !== "done";) {
    need = copyLists(sources, writer, read);
    if (need === "refill") await sources.find(({ reader }) => reader.term < 0)!.reader.refill();
    else await writer.flush();
  }
  const oldIds = segments.map((segment) => segment.id);
  await tx.query("DELETE FROM search.block WHERE segment_id = ANY($1)", [oldIds]);

  await lockSegments(tx);
  if (size > 0) await insertSegment(tx, { id, corpus, bytes: writer.bytes, ...merged });
  // Posts went on changing while their lists were copied.
  for (const { segment, moves } of sources) {
    const diedSince = (await selectDead(tx, { id: segment.id, dead: segment.documents })).subarray(segment.dead);
    await markDead(
      tx,
      id,
      Array.from(diedSince, (ordinal) => moves[ordinal]!),
    );
  }
  await tx.query("DELETE FROM search.segment WHERE id = ANY($1)", [oldIds]);
}
