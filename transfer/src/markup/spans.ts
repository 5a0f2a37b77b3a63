import type { Piece, Style } from "./document.ts";

/** The pieces from `start` up to `end` that share a style, or one image. */
export interface Span {
  kind: keyof Style | "image";
  start: number;
  end: number;
}

/** Of spans that are as long as each other, the earlier kind is outside. Nothing can be marked inside code. */
const KINDS = ["link", "em", "strong", "struck"] as const;

/** In the order in which they open. Styles that overlap are cut so that they nest, but never a link. */
export function spansOf(pieces: Piece[]): Span[] {
  const spans: Span[] = [];
  const open: Span[] = [];
  const isSpace = (i: number): boolean => !pieces[i]!.image && !pieces[i]!.text.trim();
  const splitsLink = (i: number): boolean =>
    !!pieces[i]?.style.link && pieces[i]!.style.link === pieces[i - 1]?.style.link;

  function endOf(kind: keyof Style, start: number): number {
    const limit = open.at(-1)?.end ?? pieces.length;
    const { style } = pieces[start]!;
    const isInLink = open.some((span) => span.kind === "link");
    const isSame = ({ style: other }: Piece): boolean =>
      kind === "code"
        ? !!other.code && KINDS.every((one) => !!other[one] === !!style[one])
        : other[kind] === style[kind];
    let end = start + 1;
    while (end < limit && isSame(pieces[end]!)) end++;
    if (kind !== "link" && !isInLink) while (end > start && splitsLink(end)) end--;
    while (end > start && isSpace(end - 1)) end--;
    return end;
  }

  for (const [start, { style, image }] of pieces.entries()) {
    while (open.length > 0 && open.at(-1)!.end <= start) open.pop();
    while (!isSpace(start) && open.at(-1)?.kind !== "code") {
      const [longest] = KINDS.filter((kind) => style[kind] && !open.some((span) => span.kind === kind))
        .map((kind): Span => ({ kind, start, end: endOf(kind, start) }))
        .filter(({ end }) => end > start)
        .toSorted((a, b) => b.end - a.end);
      const span = longest ?? (style.code && { kind: "code", start, end: endOf("code", start) });
      if (!span) break;
      open.push(span);
      spans.push(span);
    }
    if (image) spans.push({ kind: "image", start, end: start + 1 });
  }
  return spans;
}
