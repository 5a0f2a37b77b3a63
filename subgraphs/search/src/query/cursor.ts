import { hash } from "node:crypto";
import { isId } from "@hotboard/core";
import { decodeCursor, encodeCursor } from "@hotboard/subgraph-kit";

/**
 * How far a reader has come. Scores shift whenever anyone posts, so no score can mark a place: while hits come
 * by relevance, the place is the list of those already shown.
 */
export interface Position {
  approximate: boolean;
  shown: string[];
  /** Set once hits come newest first: the rest have lower ids. */
  before: string | null;
}

/** After this many hits by relevance the others follow newest first, which keeps a cursor under 8 kB. */
export const MOST_RANKED_HITS = 500;

const POSITION = /^([ae]),(\d*),([\w-]{0,6400})$/;

/** `search` is everything that decides the results, so that a cursor from another search is refused. */
const kindOf = (search: unknown[]): string => hash("sha256", JSON.stringify(search), "base64url").slice(0, 6);

export function toCursor(search: unknown[], { approximate, shown, before }: Position): string {
  const ids = Buffer.alloc(shown.length * 8);
  shown.forEach((id, i) => ids.writeBigInt64BE(BigInt(id), i * 8));
  return encodeCursor(kindOf(search), [approximate ? "a" : "e", before, ids.toString("base64url")].join());
}

function toPosition(text: string): Position | null {
  const [, mode, before, packed] = POSITION.exec(text) ?? [];
  const ids = Buffer.from(packed ?? "", "base64url");
  if (!mode || (before && !isId(before)) || ids.length % 8 !== 0) return null;
  const shown = Array.from({ length: ids.length / 8 }, (_, i) => String(ids.readBigInt64BE(i * 8)));
  const fits = shown.every(isId) && (before || shown.length < MOST_RANKED_HITS);
  return fits ? { approximate: mode === "a", shown, before: before || null } : null;
}

export function fromCursor(search: unknown[], cursor: string): Position {
  return toPosition(decodeCursor("after", kindOf(search), cursor, (text) => toPosition(text) !== null))!;
}
