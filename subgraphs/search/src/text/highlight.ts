import type { Span } from "./finder.ts";
import { composeIfNeeded, fold, type Folded } from "./fold.ts";
import type { Pattern } from "./patterns.ts";
import { toUnits, type Units } from "./units.ts";

export interface TextPart {
  text: string;
  match: boolean;
}

/** A text, and where a query's patterns are in it. */
export interface Marked {
  source: string;
  folded: Folded;
  spans: Span[];
}

const SNIPPET_LENGTH = 160;
/** How much is shown before the first match. */
const LEAD_IN = 30;

export function mark(text: string, find: (units: Units) => Span[]): Marked {
  const source = composeIfNeeded(text);
  const folded = fold(source);
  return { source, folded, spans: find(toUnits(folded.text)) };
}

/** The source from `from` to `to`, cut where a match starts or ends. Matches that touch become one. */
export function toParts({ source, folded, spans }: Marked, from = 0, to = source.length): TextPart[] {
  const parts: TextPart[] = [];
  let done = from;
  function extendTo(end: number, match: boolean): void {
    if (end <= done) return;
    if (parts.at(-1)?.match === match) parts.at(-1)!.text += source.slice(done, end);
    else parts.push({ text: source.slice(done, end), match });
    done = end;
  }
  for (const span of spans) {
    const [start, end] = folded.sourceOf(span.start, span.end);
    if (start >= to) break;
    extendTo(start, false);
    extendTo(Math.min(end, to), true);
  }
  extendTo(to, false);
  return parts;
}

/** The first of the spans from which a snippet would show the most different patterns. */
function bestSpan(spans: Span[]): number {
  const inView = new Map<Pattern, number>();
  let best = { first: 0, patterns: 0 };
  let next = 0;
  spans.forEach(({ start, pattern }, first) => {
    for (; next < spans.length && (next <= first || spans[next]!.end <= start + SNIPPET_LENGTH - LEAD_IN); next++) {
      inView.set(spans[next]!.pattern, (inView.get(spans[next]!.pattern) ?? 0) + 1);
    }
    if (inView.size > best.patterns) best = { first, patterns: inView.size };
    if (inView.get(pattern) === 1) inView.delete(pattern);
    else inView.set(pattern, inView.get(pattern)! - 1);
  });
  return best.first;
}

/** Moves an offset back off the second half of a surrogate pair. */
const wholeCharacter = (text: string, at: number): number =>
  (text.charCodeAt(at) & 0xfc_00) === 0xdc_00 ? at - 1 : at;

export function toSnippet(marked: Marked): TextPart[] {
  const { source, folded, spans } = marked;
  const first = spans[bestSpan(spans)];
  const [start] = first ? folded.sourceOf(first.start, first.end) : [0];
  let from = wholeCharacter(source, Math.max(0, Math.min(start - LEAD_IN, source.length - SNIPPET_LENGTH)));
  const to = wholeCharacter(source, Math.min(source.length, from + SNIPPET_LENGTH + 1));
  // Starts at a word, where the text has spaces.
  if (from > 0) from += source.slice(from, start).indexOf(" ") + 1;
  const near = spans.filter((span) => first && Math.abs(span.start - first.start) <= 2 * SNIPPET_LENGTH);
  const ellipsis = { text: "…", match: false };
  return [
    ...(from > 0 ? [ellipsis] : []),
    ...toParts({ ...marked, spans: near }, from, to),
    ...(to < source.length ? [ellipsis] : []),
  ];
}
