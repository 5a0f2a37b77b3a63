/**
 * A posting list says which of a segment's documents have a term, and how often. Two bytes hold its length less
 * one. Then each document is a varint: the gap since the last ordinal, above two bits of frequency. Both bits
 * set means that the frequency is in the next byte.
 */
export interface Postings {
  ordinals: Uint16Array;
  frequencies: Uint8Array;
}

/** An ordinal is 16 bits. */
export const MOST_DOCUMENTS = 65_536;
export const COUNT_BYTES = 2;
export const LONGEST_LIST = COUNT_BYTES + 4 * MOST_DOCUMENTS;

export const countOf = (bytes: Uint8Array, at = 0): number => bytes[at]! * 256 + bytes[at + 1]! + 1;

/** Writes the first `count` postings at `start`, and returns where they end. */
export function encode({ ordinals, frequencies }: Postings, count: number, bytes: Uint8Array, start: number): number {
  let at = start;
  bytes[at++] = (count - 1) >> 8;
  bytes[at++] = count - 1;
  for (let i = 0, previous = -1; i < count; previous = ordinals[i++]!) {
    const frequency = frequencies[i]!;
    let value = ((ordinals[i]! - previous - 1) << 2) | Math.min(frequency - 1, 3);
    for (; value > 127; value >>= 7) bytes[at++] = value | 128;
    bytes[at++] = value;
    if (frequency > 3) bytes[at++] = frequency;
  }
  return at;
}

/** A place in a list: the offset of a posting, and the ordinal before it. */
export interface Place {
  at: number;
  ordinal: number;
}

/** Reads postings into slots `from` up to `to`, and moves `place` past them. */
export function decodeRun(
  { ordinals, frequencies }: Postings,
  from: number,
  to: number,
  bytes: Uint8Array,
  place: Place,
): void {
  let { at, ordinal } = place;
  for (let i = from; i < to; i++) {
    let byte = bytes[at++]!;
    let value = byte & 127;
    for (let shift = 7; byte > 127; shift += 7) value |= ((byte = bytes[at++]!) & 127) << shift;
    ordinals[i] = ordinal += (value >> 2) + 1;
    frequencies[i] = (value & 3) === 3 ? bytes[at++]! : (value & 3) + 1;
  }
  place.at = at;
  place.ordinal = ordinal;
}

/** Reads the list at `start` into `postings`, and returns its length. */
export function decodeInto(postings: Postings, bytes: Uint8Array, start: number): number {
  const count = countOf(bytes, start);
  decodeRun(postings, 0, count, bytes, { at: start + COUNT_BYTES, ordinal: -1 });
  return count;
}

export const emptyPostings = (room: number): Postings => ({
  ordinals: new Uint16Array(room),
  frequencies: new Uint8Array(room),
});

export function decode(bytes: Uint8Array): Postings {
  const postings = emptyPostings(countOf(bytes));
  decodeInto(postings, bytes, 0);
  return postings;
}
