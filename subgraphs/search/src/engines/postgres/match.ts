import type { Term } from "../../text/terms.ts";
import type { Condition } from "../engine.ts";
import type { ListRow } from "./block-reader.ts";
import { decode, emptyPostings, MOST_DOCUMENTS, type Postings } from "./postings.ts";

const NO_POSTINGS = emptyPostings(0);
const EVERY_ORDINAL = new Uint16Array(MOST_DOCUMENTS).map((_, ordinal) => ordinal);

/** Ascending ordinals. Null stands for every document. */
type Matches = Uint16Array | null;

/** One segment's lists for the terms of a query. A long list may have been read only in part. */
export class Lists {
  readonly rows = new Map<Term, ListRow>();
  readonly #decoded = new Map<Term, Postings>();

  /** The terms whose lists were read only in part. */
  partial(): Term[] {
    return [...this.rows.values()].filter(({ size, bytes }) => bytes.length < size).map(({ term }) => term);
  }

  /** Null for a list that was read only in part. */
  postings(term: Term): Postings | null {
    const row = this.rows.get(term);
    if (!row) return NO_POSTINGS;
    if (row.bytes.length < row.size) return null;
    if (!this.#decoded.has(term)) this.#decoded.set(term, decode(row.bytes));
    return this.#decoded.get(term)!;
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

/** The documents of a segment that meet a condition, or may yet do so where a list was read only in part. */
export function match({ all, none }: Condition, lists: Lists, documents: number): Uint16Array {
  const having = (term: Term): Matches => lists.postings(term)?.ordinals ?? null;
  const sizeOf = (choices: Term[][]): number =>
    choices.flat().reduce((sum, term) => sum + (lists.rows.get(term)?.size ?? 0), 0);
  let matches: Matches = null;
  // The shortest lists first: once nothing is left, the others need not be decoded.
  for (const choices of all.toSorted((a, b) => sizeOf(a) - sizeOf(b))) {
    const sets = choices.map((terms) => terms.map(having).reduce(intersect));
    matches = intersect(matches, unite(sets, documents));
    if (matches?.length === 0) return matches;
  }
  matches ??= EVERY_ORDINAL.subarray(0, documents);
  return none.reduce((left, term) => sift(left, having(term) ?? NO_POSTINGS.ordinals, false), matches);
}
