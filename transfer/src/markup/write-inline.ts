import { bareAddresses, escapeMarkdown, isSafeLink } from "@hotboard/text";
import { type Link, type Piece, textOfPieces } from "./document.ts";
import { showsText } from "./shows-text.ts";
import { type Span, spansOf } from "./spans.ts";

export type WriteInline = (pieces: Piece[]) => string;

const MARKS = { em: "*", strong: "**", struck: "~~" };
/** Stands for markup while the text around it is escaped. No body holds it. */
const MARKUP = "\0";
/** Each try reads the whole paragraph again. */
const MAX_TRIES = 60;

export const ticksAround = (code: string, fewest: number): string =>
  "`".repeat((code.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), fewest));

const escapeEntities = (text: string): string => text.replaceAll(/&(?=#?\w+;)/g, "\\&");

function target({ url, title }: Link): string {
  return `](${escapeEntities(url)}${title && ` "${escapeEntities(title.replaceAll(/["\\]/g, "\\$&"))}"`})`;
}

/** Even after a backslash, these can be read as a network path and as a face. */
const AS_REFERENCE: Record<string, string> = { "\\": "&#92;", "<": "&lt;" };

/** Escapes whatever could be a part of any markup or address. */
const escapeAll = (text: string): string =>
  text.replaceAll(/[!#&*+<=>@[\]_`|~-]|:(?=\/)|(?<=\d|www)[.)]|\\/gi, (mark) => AS_REFERENCE[mark] ?? `\\${mark}`);

/** Each address is spelled out as a link, so that it cannot run on into what follows. */
function escapeWithLinks(text: string): string {
  let escaped = "";
  let from = 0;
  for (const { start, end, href } of bareAddresses(text).filter((address) => isSafeLink(address.href))) {
    const url = href.replaceAll(/[()|\\]/g, (one) => `%${one.charCodeAt(0).toString(16)}`);
    escaped += `${escapeAll(text.slice(from, start))}[${escapeAll(text.slice(start, end))}${target({ url, title: "" })}`;
    from = end;
  }
  return escaped + escapeAll(text.slice(from));
}

function write(pieces: Piece[], spans: Span[], isStrict: boolean): string {
  const markup: string[] = [];
  const open: Span[] = [];
  let [written, text, next] = ["", "", 0];

  function add(mark: string): void {
    const isLabel = open.some(({ kind }) => kind === "link" || kind === "image");
    // After a `!`, a link would be an image.
    if (!isStrict && mark === "[" && text.endsWith("!")) [text, mark] = [text.slice(0, -1), "\\!["];
    written += (!isStrict ? text : isLabel ? escapeAll(text) : escapeWithLinks(text)) + (mark && MARKUP);
    text = "";
    markup.push(mark);
  }

  for (let i = 0; i <= pieces.length; i++) {
    while (open.at(-1)?.end === i) {
      const { kind, start } = open.at(-1)!;
      const { image, style } = pieces[start]!;
      if (kind !== "code") add(kind === "image" ? target(image!) : kind === "link" ? target(style.link!) : MARKS[kind]);
      open.pop();
    }
    for (; spans[next]?.start === i; open.push(spans[next++]!)) {
      const { kind, end } = spans[next]!;
      if (kind === "code") add(codeSpan(textOfPieces(pieces.slice(i, end)), isStrict));
      else add(kind === "image" ? "![" : kind === "link" ? "[" : MARKS[kind]);
    }
    if (open.at(-1)?.kind !== "code") text += pieces[i]?.text ?? "";
  }
  add("");
  let at = 0;
  // The line end says that nothing follows, so a last `&` needs no escape.
  return (isStrict ? written : escapeMarkdown(`${written}\n`).slice(0, -1)).replaceAll(MARKUP, () => markup[at++]!);
}

/** A single backtick may be read as an apostrophe. */
function codeSpan(code: string, isStrict: boolean): string {
  const ticks = ticksAround(code, isStrict ? 2 : 1);
  return ticks + (/^`|`$/.test(code) ? ` ${code} ` : code) + ticks;
}

/** As a person would write it. */
export const writePlainly: WriteInline = (pieces) => write(pieces, spansOf(pieces), false);

/** With every escape, and without the spans whose marks would be shown as text. */
export const writeStrictly: WriteInline = (pieces) => {
  const all = spansOf(pieces);
  const text = textOfPieces(pieces);
  const kept = new Set<Span>();
  const writeWith = (more: Set<Span>): string =>
    write(
      pieces,
      all.filter((span) => kept.has(span) || more.has(span)),
      true,
    );
  const isEmphasis = ({ kind }: Span): boolean => kind in MARKS;
  // A group that fails is tried again by halves.
  const groups = [all.filter((span) => !isEmphasis(span)), all.filter(isEmphasis)];
  for (let tries = 0; groups.length > 0 && tries < MAX_TRIES; tries++) {
    const group = groups.shift()!;
    if (group.length === 0 || showsText(writeWith(new Set(group)), text)) for (const span of group) kept.add(span);
    else if (group.length > 1) groups.push(group.slice(0, group.length >> 1), group.slice(group.length >> 1));
  }
  return writeWith(new Set());
};

export const writeWithoutEmphasis: WriteInline = (pieces) =>
  writeStrictly(pieces.map((piece) => ({ ...piece, style: { link: piece.style.link, code: !!piece.style.code } })));

/** Plainly where that shows the text. */
export const writeChecked: WriteInline = (pieces) => {
  const plain = writePlainly(pieces);
  // What is plain by itself may be a face or a signature after the mark of a list or a quotation.
  return !/^\W|[-+*<]$|^\d+\./m.test(plain) && showsText(plain, textOfPieces(pieces)) ? plain : writeStrictly(pieces);
};
