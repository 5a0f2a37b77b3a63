import { badInput, type HotboardError, isId, limitExceeded, limits, quote } from "@hotboard/core";

export interface PageInfo {
  hasNextPage: boolean;
  hasPreviousPage: boolean;
  startCursor: string | null;
  endCursor: string | null;
}

export interface Connection<Node> {
  nodes: Node[];
  readonly edges: { cursor: string; node: Node }[];
  pageInfo: PageInfo;
}

/** Above every id: where a newest-first list starts. */
export const BEFORE_ALL_IDS = "9223372036854775807";

export function pageSizeError(field: string, size: number): HotboardError | undefined {
  const { min, max } = limits.pageSize;
  if (size >= min && size <= max) return undefined;
  return (size > max ? limitExceeded : badInput)(field, `"${field}" accepts ${min} to ${max}; received ${size}.`);
}

export function requirePageSize(field: string, size: number): number {
  const error = pageSizeError(field, size);
  if (error) throw error;
  return size;
}

/** `kind` names the list, so that a cursor from another is refused. */
export function encodeCursor(kind: string, position: string): string {
  return Buffer.from(`${kind}:${position}`).toString("base64url");
}

/** Returns the position, which must pass `isPosition`: by default, an id. */
export function decodeCursor(
  field: string,
  kind: string,
  cursor: string,
  isPosition: (position: string) => boolean = isId,
): string {
  const position = Buffer.from(cursor, "base64url")
    .toString()
    .slice(kind.length + 1);
  if (isPosition(position) && encodeCursor(kind, position) === cursor) return position;
  throw badInput(field, `"${field}" must be a cursor from this list; received ${quote(cursor)}.`);
}

export interface PageArgs {
  first: number;
  after?: string | null;
}

/** For a list in descending id order: read `limit` rows with `id < before`, and hand them to `toConnection`. */
export function readPageArgs(kind: string, { first, after }: PageArgs): { before: string; limit: number } {
  const limit = requirePageSize("first", first) + 1;
  return { before: after == null ? BEFORE_ALL_IDS : decodeCursor("after", kind, after), limit };
}

export function connectionOf<Node>(
  nodes: Node[],
  cursorOf: (node: Node) => string,
  more: Pick<PageInfo, "hasNextPage" | "hasPreviousPage">,
): Connection<Node> {
  const cursorAt = (index: number): string | null => (nodes.length > 0 ? cursorOf(nodes.at(index)!) : null);
  return {
    nodes,
    get edges() {
      return nodes.map((node) => ({ cursor: cursorOf(node), node }));
    },
    pageInfo: { ...more, startCursor: cursorAt(0), endCursor: cursorAt(-1) },
  };
}

/** `rows` holds one more than was asked for when there is a next page. */
export function toConnection<Node>(
  kind: string,
  { first, after }: PageArgs,
  rows: Node[],
  positionOf: (node: Node) => string,
): Connection<Node> {
  return connectionOf(rows.slice(0, first), (node) => encodeCursor(kind, positionOf(node)), {
    hasNextPage: rows.length > first,
    hasPreviousPage: after != null,
  });
}
