import { pipeline } from "node:stream/promises";
import type { Transaction } from "@hotboard/prisma";
import { from as copyFrom } from "pg-copy-streams";
import type { Term } from "../../text/terms.ts";
import { emptyPostings, encode, LONGEST_LIST, MOST_DOCUMENTS } from "./postings.ts";

/** Three blocks fill a PostgreSQL page. A longer list has a block to itself. */
const BLOCK_BYTES = 2600;
const BYTES_PER_TERM = 6;
const FLUSH_BYTES = 2 ** 19;

// PostgreSQL's binary COPY format, in which every number is big-endian and every value follows its length.
const COPY_HEADER = Buffer.from("PGCOPY\n\u00FF\r\n\0\0\0\0\0\0\0\0\0", "latin1");
const COPY_TRAILER = Buffer.from([255, 255]);
const ARRAY_TYPES = { 2: 21, 4: 23 };
export const ARRAY_HEADER_BYTES = 20;

/** Packs a new segment's posting lists into rows of `search.block`. Terms must come in ascending order. */
export class BlockWriter {
  /** The caller fills this, then calls `add`. */
  readonly postings = emptyPostings(MOST_DOCUMENTS);
  /** Of posting lists, so far. */
  bytes = 0;
  readonly #tx: Transaction;
  readonly #segmentId: bigint;
  readonly #lists = Buffer.allocUnsafe(BLOCK_BYTES + LONGEST_LIST);
  readonly #rows = Buffer.allocUnsafe(FLUSH_BYTES + 2 * (4 * BLOCK_BYTES + LONGEST_LIST));
  readonly #view = new DataView(this.#rows.buffer, this.#rows.byteOffset);
  #listsEnd = 0;
  #rowsEnd = 0;
  #terms: Term[] = [];
  #starts: number[] = [];

  constructor(tx: Transaction, segmentId: string) {
    this.#tx = tx;
    this.#segmentId = BigInt(segmentId);
  }

  /** Takes the first `count` of `postings`. When it returns true, `flush` must be called before the next. */
  add(term: Term, count: number): boolean {
    let start = this.#listsEnd;
    const length = encode(this.postings, count, this.#lists, start) - start;
    if (start > 0 && start + length + this.#terms.length * BYTES_PER_TERM > BLOCK_BYTES) {
      this.#closeBlock();
      this.#lists.copyWithin(0, start, start + length);
      start = 0;
    }
    this.#terms.push(term);
    this.#starts.push(start);
    this.#listsEnd = start + length;
    this.bytes += length;
    if (this.#listsEnd > BLOCK_BYTES) this.#closeBlock();
    return this.#rowsEnd >= FLUSH_BYTES;
  }

  async flush(): Promise<void> {
    this.#closeBlock();
    if (this.#rowsEnd === 0) return;
    await pipeline(
      [Buffer.concat([COPY_HEADER, this.#rows.subarray(0, this.#rowsEnd), COPY_TRAILER])],
      this.#tx.client.query(
        copyFrom("COPY search.block (segment_id, last_term, terms, starts, lists) FROM STDIN (FORMAT binary)"),
      ),
    );
    this.#rowsEnd = 0;
  }

  #closeBlock(): void {
    if (this.#terms.length === 0) return;
    this.#put(2, 5);
    this.#put(4, 8);
    this.#rowsEnd = this.#rows.writeBigInt64BE(this.#segmentId, this.#rowsEnd);
    this.#put(4, 4);
    this.#put(4, this.#terms.at(-1)!);
    this.#putArray(4, this.#terms);
    this.#putArray(2, this.#starts);
    this.#put(4, this.#listsEnd);
    this.#rowsEnd += this.#lists.copy(this.#rows, this.#rowsEnd, 0, this.#listsEnd);
    [this.#terms, this.#starts, this.#listsEnd] = [[], [], 0];
  }

  #putArray(width: 2 | 4, values: number[]): void {
    // Its length, then one dimension, no nulls, its type, its size and its lower bound.
    const header = [ARRAY_HEADER_BYTES + values.length * (4 + width), 1, 0, ARRAY_TYPES[width], values.length, 1];
    for (const value of header) this.#put(4, value);
    for (const value of values) {
      this.#put(4, width);
      this.#put(width, value);
    }
  }

  #put(width: 2 | 4, value: number): void {
    if (width === 2) this.#view.setInt16(this.#rowsEnd, value);
    else this.#view.setInt32(this.#rowsEnd, value);
    this.#rowsEnd += width;
  }
}
