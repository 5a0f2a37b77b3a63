import { badInput, quote } from "./errors.ts";

/**
 * A positive 64-bit integer in decimal: milliseconds since 1970 above 20 bits of sequence, so ids sort by time.
 * PostgreSQL issues them (`core.next_id()`), which gives every process one clock and one sequence.
 */
export type Id<Kind extends string = string> = string & { readonly idOf: Kind };

export type UserId = Id<"user">;
export type BoardId = Id<"board">;
export type ArticleId = Id<"article">;
export type CommentId = Id<"comment">;

const SEQUENCE_BITS = 20n;
const LARGEST_ID = "9223372036854775807";

export function isId(text: string): boolean {
  return /^[1-9]\d{0,18}$/.test(text) && (text.length < LARGEST_ID.length || text <= LARGEST_ID);
}

export function parseId<T extends Id>(field: string, text: string): T {
  if (!isId(text)) throw badInput(field, `"${field}" must be an id, such as "42"; received ${quote(text)}.`);
  return text as T;
}

/** Numeric order, without leaving strings. */
export function compareIds(a: string, b: string): number {
  return a.length - b.length || (a < b ? -1 : a > b ? 1 : 0);
}

/** The lowest id of a millisecond. */
export function firstIdAt(epochMs: number): bigint {
  return BigInt(epochMs) << SEQUENCE_BITS;
}

export function timeOfId(id: string): number {
  return Number(BigInt(id) >> SEQUENCE_BITS);
}

/** Rows keyed by id, as a cache's `load` returns them. */
export function byId<Row extends { id: string }>(rows: Row[]): Map<Row["id"], Row> {
  return new Map(rows.map((row) => [row.id, row]));
}
