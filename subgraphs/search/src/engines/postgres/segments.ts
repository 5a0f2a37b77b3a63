import type { Reader, Transaction } from "@hotboard/prisma";
import type { Corpus } from "../engine.ts";

/** Up to 65,536 documents and their posting lists. Once written it never changes, but for its list of the dead. */
export interface Segment {
  id: string;
  /** Changes with the list of the dead. */
  revision: string;
  minId: string;
  maxId: string;
  /** Counts the dead too. */
  documents: number;
  dead: number;
  /** The sum of its documents' lengths. */
  length: number;
  bytes: number;
}

/** By ordinal: a document's place in its segment. */
export interface Documents {
  ids: BigInt64Array;
  lengths: Uint32Array;
  fingerprints: Int32Array;
}

/** Thrown by a read whose segment was merged into another meanwhile. It should start again. */
export class SegmentGone extends Error {}

const WRITE_LOCK = 4_801_000_005;

/** Held to the end of a transaction that adds, removes or marks segments. Their blocks are written before it. */
export async function lockSegments(tx: Transaction): Promise<void> {
  await tx.query(`SELECT pg_advisory_xact_lock(${WRITE_LOCK})`);
}

/** Those with the newest documents first. */
export function selectSegments(db: Reader, corpus: Corpus): Promise<Segment[]> {
  return db.query(
    `SELECT id, revision, min_id AS "minId", max_id AS "maxId", documents, octet_length(dead) / 2 AS dead,
       length::float8, bytes
     FROM search.segment WHERE corpus = $1 ORDER BY max_id DESC`,
    [corpus],
  );
}

// Arrays are stored as Node lays them out, which is little-endian on x64 and Arm alike.
const toBytes = (array: ArrayBufferView): Buffer => Buffer.from(array.buffer, array.byteOffset, array.byteLength);
const aligned = (bytes: Buffer): ArrayBuffer => new Uint8Array(bytes).buffer;

export async function insertSegment(
  tx: Transaction,
  segment: { id: string; corpus: Corpus; bytes: number } & Documents,
): Promise<void> {
  const { id, corpus, bytes, ids, lengths, fingerprints } = segment;
  const range = [ids.reduce((a, b) => (a < b ? a : b)), ids.reduce((a, b) => (a > b ? a : b))];
  const length = lengths.reduce((sum, each) => sum + each, 0);
  await tx.query(
    `INSERT INTO search.segment (id, revision, corpus, min_id, max_id, documents, length, bytes, ids, lengths, fingerprints, dead)
     VALUES ($1, $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, '')`,
    [id, corpus, ...range, ids.length, length, bytes, ...[ids, lengths, fingerprints].map(toBytes)],
  );
}

export async function selectDocuments(db: Reader, segmentId: string): Promise<Documents> {
  const [row] = await db.query<Record<keyof Documents, Buffer>>(
    "SELECT ids, lengths, fingerprints FROM search.segment WHERE id = $1",
    [segmentId],
  );
  if (!row) throw new SegmentGone();
  return {
    ids: new BigInt64Array(aligned(row.ids)),
    lengths: new Uint32Array(aligned(row.lengths)),
    fingerprints: new Int32Array(aligned(row.fingerprints)),
  };
}

/** The dead are only ever appended, so this gives them as they were when `segment` was read. */
export async function selectDead(db: Reader, segment: Pick<Segment, "id" | "dead">): Promise<Uint16Array> {
  const [row] = await db.query<{ dead: Buffer }>(
    "SELECT substring(dead FOR $2::int * 2) AS dead FROM search.segment WHERE id = $1",
    [segment.id, segment.dead],
  );
  if (!row) throw new SegmentGone();
  return new Uint16Array(aligned(row.dead));
}

export async function markDead(tx: Transaction, segmentId: string, ordinals: number[]): Promise<void> {
  if (ordinals.length === 0) return;
  await tx.query("UPDATE search.segment SET dead = dead || $2::bytea, revision = core.next_id() WHERE id = $1", [
    segmentId,
    toBytes(Uint16Array.from(ordinals)),
  ]);
}

/** Segments whose blocks do not add up to what was written. */
export function selectDamaged(db: Reader): Promise<{ id: string }[]> {
  return db.query(
    `SELECT id FROM search.segment s
     WHERE bytes <> (SELECT coalesce(sum(octet_length(lists)), 0) FROM search.block WHERE segment_id = s.id)`,
  );
}
