import type { Term } from "../../text/terms.ts";
import type { Condition } from "../engine.ts";
import type { ListRow } from "./block-reader.ts";
import type { LongList } from "./long-list.ts";
import { decode, emptyPostings, MOST_DOCUMENTS, type Postings } from "./postings.ts";

const NO_POSTINGS = emptyPostings(0);
const EVERY_ORDINAL = new Uint16Array(MOST_DOCUMENTS).map((_, ordinal) => ordinal);

/** Ascending ordinals. Null stands for every document. */
type Matches = Uint16Array | null;

/** One segment's lists for the terms of a query. The row of a long list holds only its length. */
export class Lists {
  readonly rows = new Map<Term, ListRow>();
  readonly long = new Map<Term, LongList>();

  /** The terms whose long lists are still to be read. */
  unread(): Term[] {
    return [...this.rows.values()]
      .filter(({ term, size, bytes }) => bytes.length < size && !this.long.has(term))
      .map(({ term }) => term);
  }

  /** At least the postings of the `wanted` documents. Null for a list that is still to be read. */
  postings(term: Term, wanted: Matches): Postings | null {
    const row = this.rows.get(term);
    if (!row) return NO_POSTINGS;
    return row.bytes.length === row.size ? decode(row.bytes) : (this.long.get(term)?.around(wanted) ?? null);
  }
}

/** Those of `from` that are, or are not, in `other`. */
function sift(from: Uint16Array, other: Uint16Array, keepShared: boolean): Uint16Array {
  const kept = new Uint16Array(from.length);
  let count = 0;
  for (let i = 0, j = 0; i < from.length; i++) {
    const ordinal = from[i]!;
    while (j < other.length && other[j]! < ordinal) j++;
    if ((j < other.length && other[j] === ordinal) === keepShared) kept[count++] = ordinal;
  }
  return kept.subarray(0, count);
}

function intersect(a: Matches, b: Matches): Matches {
  return a && b ? sift(a, b, true) : (a ?? b);
}

function unite(sets: Matches[], documents: number): Matches {
  if (sets.includes(null)) return null;
  const filled = sets.filter((set) => set!.length > 0) as Uint16Array[];
  if (filled.length <= 1) return filled[0] ?? NO_POSTINGS.ordinals;
  const isIn = new Uint8Array(documents);
  for (const set of filled) for (let i = 0; i < set.length; i++) isIn[set[i]!] = 1;
  const union = new Uint16Array(documents);
  let count = 0;
  for (let ordinal = 0; ordinal < documents; ordinal++) if (isIn[ordinal]) union[count++] = ordinal;
  return union.subarray(0, count);
}

/** The documents of a segment that meet a condition, or may yet do so where a list is still to be read. */
export function match({ all, none }: Condition, lists: Lists, documents: number): Uint16Array {
  const having = (term: Term, among: Matches): Matches => lists.postings(term, among)?.ordinals ?? null;
  const sizeOf = (choices: Term[][]): number =>
    choices.flat().reduce((sum, term) => sum + (lists.rows.get(term)?.size ?? 0), 0);
  let matches = null as Matches;
  // The shortest lists first: once nothing is left, the others need not be decoded, and until then only in part.
  for (const choices of all.toSorted((a, b) => sizeOf(a) - sizeOf(b))) {
    const sets: Matches[] = choices.map((terms) =>
      terms.reduce((left, term) => intersect(left, having(term, left)), matches),
    );
    matches = unite(sets, documents);
    if (matches?.length === 0) return matches;
  }
  matches ??= EVERY_ORDINAL.subarray(0, documents);
  return none.reduce((left, term) => sift(left, having(term, left) ?? NO_POSTINGS.ordinals, false), matches);
}
