import type { Reader } from "@hotboard/prisma";
import type { Term } from "../../text/terms.ts";
import { ARRAY_HEADER_BYTES } from "./block-writer.ts";
import { COUNT_BYTES, decodeInto, type Postings } from "./postings.ts";

export interface ListRow {
  segmentId: string;
  term: Term;
  /** The whole list's length in bytes. */
  size: number;
  bytes: Buffer;
}

/**
 * Each term's list in each segment, cut out of its block by PostgreSQL: one index probe apiece.
 * Of a list that is longer than `mostBytes`, only the count comes.
 * A segment that has been merged away comes back as one row without a term.
 */
export function selectLists(db: Reader, segmentIds: string[], terms: Term[], mostBytes: number): Promise<ListRow[]> {
  return db.query(
    `SELECT s.id AS "segmentId", t.term, list.size,
       substring(b.lists FROM b.starts[i] + 1 FOR CASE WHEN list.size > $3 THEN ${COUNT_BYTES} ELSE list.size END) AS bytes
     FROM unnest($1::bigint[]) s (id), unnest($2::int[]) t (term),
       LATERAL (
         SELECT terms, starts, lists, width_bucket(t.term, terms) AS i FROM search.block
         WHERE segment_id = s.id AND last_term >= t.term ORDER BY last_term LIMIT 1
       ) b,
       LATERAL (SELECT coalesce(b.starts[i + 1], octet_length(b.lists)) - b.starts[i] AS size) list
     WHERE b.terms[i] = t.term
     UNION ALL
     SELECT id, NULL, NULL, NULL FROM unnest($1::bigint[]) s (id)
     WHERE NOT EXISTS (SELECT FROM search.segment WHERE id = s.id)`,
    [segmentIds, terms, mostBytes],
  );
}

const BLOCKS_PER_READ = 200;

/** Walks all of a segment's lists in term order, holding a few blocks at a time. */
export class BlockReader {
  /** The current term: Infinity after the last, and -1 when `refill` must be called. */
  term = -1;
  readonly #db: Reader;
  readonly #segmentId: string;
  #blocks: { lastTerm: Term; terms: Buffer; starts: Buffer; lists: Buffer }[] = [];
  #block = 0;
  #index = 0;

  constructor(db: Reader, segmentId: string) {
    this.#db = db;
    this.#segmentId = segmentId;
  }

  async refill(): Promise<void> {
    this.#blocks = await this.#db.query(
      `SELECT last_term AS "lastTerm", array_send(terms) AS terms, array_send(starts) AS starts, lists
       FROM search.block WHERE segment_id = $1 AND last_term > $2 ORDER BY last_term LIMIT ${BLOCKS_PER_READ}`,
      [this.#segmentId, this.#blocks.at(-1)?.lastTerm ?? -1],
    );
    this.#block = this.#index = 0;
    this.term = this.#blocks.length > 0 ? this.#termHere() : Infinity;
  }

  /** Reads the current term's list into `postings`, moves on, and returns the list's length. */
  take(postings: Postings): number {
    const { lastTerm, starts, lists } = this.#blocks[this.#block]!;
    const count = decodeInto(postings, lists, starts.readUInt16BE(ARRAY_HEADER_BYTES + this.#index++ * 6 + 4));
    if (this.term === lastTerm) [this.#block, this.#index] = [this.#block + 1, 0];
    this.term = this.#block < this.#blocks.length ? this.#termHere() : -1;
    return count;
  }

  #termHere(): Term {
    return this.#blocks[this.#block]!.terms.readInt32BE(ARRAY_HEADER_BYTES + this.#index * 8 + 4);
  }
}
