import { COUNT_BYTES, countOf, decode, decodeRun, emptyPostings, type Postings } from "./postings.ts";

const RUN = 32;
const skipped = emptyPostings(RUN);

/** A common term's list, with a table of places, so that looking up a few documents decodes only their runs. */
export class LongList {
  readonly #bytes: Uint8Array;
  readonly #count: number;
  /** Where each run starts, and the ordinal before it. One more entry closes the last run. */
  readonly #offsets: Int32Array;
  readonly #ordinals: Int32Array;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#count = countOf(bytes);
    const runs = Math.ceil(this.#count / RUN);
    this.#offsets = new Int32Array(runs + 1);
    this.#ordinals = new Int32Array(runs + 1);
    const place = { at: COUNT_BYTES, ordinal: -1 };
    for (let run = 0; run <= runs; run++) {
      this.#offsets[run] = place.at;
      this.#ordinals[run] = place.ordinal;
      decodeRun(skipped, 0, this.#lengthOf(run), bytes, place);
    }
  }

  get size(): number {
    return this.#bytes.length + 2 * this.#offsets.byteLength;
  }

  /** Part of the list, with every posting that it has for these ascending ordinals. Null asks for it all. */
  around(wanted: Uint16Array | null): Postings {
    if (!wanted || wanted.length * RUN > 2 * this.#count) return decode(this.#bytes);
    const postings = emptyPostings(Math.min(this.#count, wanted.length * RUN));
    const ordinals = this.#ordinals;
    let count = 0;
    for (let run = 0, next = 0; run + 1 < ordinals.length && next < wanted.length; run++) {
      if (wanted[next]! > ordinals[run + 1]!) continue;
      const place = { at: this.#offsets[run]!, ordinal: ordinals[run]! };
      decodeRun(postings, count, (count += this.#lengthOf(run)), this.#bytes, place);
      while (next < wanted.length && wanted[next]! <= place.ordinal) next++;
    }
    return { ordinals: postings.ordinals.subarray(0, count), frequencies: postings.frequencies.subarray(0, count) };
  }

  #lengthOf(run: number): number {
    return Math.min(RUN, this.#count - run * RUN);
  }
}
