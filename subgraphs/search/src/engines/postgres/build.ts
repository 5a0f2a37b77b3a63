import { nextId, type Transaction } from "@hotboard/prisma";
import { pacer } from "../../pace.ts";
import { type Term, titleTerm } from "../../text/terms.ts";
import type { Document } from "../engine.ts";
import { BlockWriter } from "./block-writer.ts";
import type { Documents } from "./segments.ts";

const RADIX_BITS = 11;
const RADIX = 1 << RADIX_BITS;
const MOST_FREQUENT = 255;

/** Every occurrence of a term in a batch of documents. */
class Occurrences {
  terms = new Int32Array(4096);
  ordinals = new Uint16Array(4096);
  count = 0;

  add(terms: Term[], ordinal: number): void {
    const end = this.count + terms.length;
    if (end > this.terms.length) {
      this.terms = new Int32Array(this.terms.buffer.transfer(end * 2 * 4));
      this.ordinals = new Uint16Array(this.ordinals.buffer.transfer(end * 2 * 2));
    }
    this.terms.set(terms, this.count);
    this.ordinals.fill(ordinal, this.count, end);
    this.count = end;
  }

  /** A radix sort by term: linear, and stable, so each term's documents stay in order. */
  async sort(): Promise<void> {
    const pace = pacer();
    let spare = { terms: new Int32Array(this.count), ordinals: new Uint16Array(this.count) };
    for (let shift = 0; shift < 31; shift += RADIX_BITS) {
      const { terms, ordinals } = this;
      this.#sortByDigit(shift, spare.terms, spare.ordinals);
      Object.assign(this, spare);
      spare = { terms, ordinals };
      await pace();
    }
  }

  #sortByDigit(shift: number, sortedTerms: Int32Array, sortedOrdinals: Uint16Array): void {
    const { terms, ordinals, count } = this;
    const next = new Int32Array(RADIX + 1);
    for (let i = 0; i < count; i++) next[((terms[i]! >> shift) & (RADIX - 1)) + 1]!++;
    for (let digit = 1; digit < RADIX; digit++) next[digit]! += next[digit - 1]!;
    for (let i = 0; i < count; i++) {
      const to = next[(terms[i]! >> shift) & (RADIX - 1)]!++;
      sortedTerms[to] = terms[i]!;
      sortedOrdinals[to] = ordinals[i]!;
    }
  }

  /** Once sorted: writes lists from occurrence `from` until the writer must flush, and returns where it stopped. */
  writeTo(writer: BlockWriter, from: number): number {
    const { terms, ordinals, count } = this;
    const list = writer.postings;
    let i = from;
    while (i < count) {
      const term = terms[i]!;
      let length = 0;
      while (i < count && terms[i] === term) {
        const first = i;
        while (i < count && terms[i] === term && ordinals[i] === ordinals[first]) i++;
        list.ordinals[length] = ordinals[first]!;
        list.frequencies[length++] = Math.min(i - first, MOST_FREQUENT);
      }
      if (writer.add(term, length)) break;
    }
    return i;
  }
}

/** Writes the blocks of a new segment, and returns what its row should say. Null if there are no documents. */
export async function buildSegment(
  tx: Transaction,
  documents: AsyncIterable<Document>,
): Promise<({ id: string; bytes: number } & Documents) | null> {
  const occurrences = new Occurrences();
  const added: { id: string; fingerprint: number; length: number }[] = [];
  for await (const { id, fingerprint, text, title, filters } of documents) {
    for (const terms of [text, title.map(titleTerm), filters]) occurrences.add(terms, added.length);
    added.push({ id, fingerprint, length: text.length });
  }
  if (added.length === 0) return null;
  await occurrences.sort();

  const segmentId = await nextId(tx);
  const writer = new BlockWriter(tx, segmentId);
  for (let written = 0; written < occurrences.count;) {
    written = occurrences.writeTo(writer, written);
    await writer.flush();
  }
  return {
    id: segmentId,
    bytes: writer.bytes,
    ids: BigInt64Array.from(added, ({ id }) => BigInt(id)),
    lengths: Uint32Array.from(added, ({ length }) => length),
    fingerprints: Int32Array.from(added, ({ fingerprint }) => fingerprint),
  };
}
