import type { MarkdownIt, StateInline } from "markdown-it";
import { type BareAddress, bareAddresses } from "../bare-addresses.ts";
import { definitionsOf } from "./definitions.ts";
import { type InlineRule, stockInlineRule } from "./rules.ts";

/** The addresses that are still ahead, the nearest last. */
type State = StateInline & { addresses?: BareAddress[] };

const MARKS = new Set(Array.from("\n\\`*_~[]!<&", (mark) => mark.charCodeAt(0)));

function nextAddress(state: State): BareAddress | undefined {
  const addresses = (state.addresses ??= bareAddresses(state.src).toReversed());
  while (addresses.length > 0 && addresses.at(-1)!.start < state.pos) addresses.pop();
  return addresses.at(-1);
}

/** Takes the text up to the next mark, or a whole address, so that no mark is looked for inside one. */
const text: InlineRule = (state, silent) => {
  const { src, pos, posMax } = state;
  const isInLabel = silent || posMax < src.length;
  const address = isInLabel ? undefined : nextAddress(state);
  let end = pos;
  if (address?.start === pos) {
    const token = state.push("address", "a", 0);
    token.content = src.slice(pos, (end = address.end)).replaceAll("\\_", "_");
    token.info = address.href;
  } else {
    for (const limit = address?.start ?? posMax; end < limit && !MARKS.has(src.charCodeAt(end));) end++;
    if (!silent) state.pending += src.slice(pos, end);
  }
  state.pos = end;
  return end > pos;
};

/** Raised arms, as in `¯\_(ツ)_/¯` and `\(^o^)/`; a network or Windows path; and the won sign after a price. */
const TYPED_BACKSLASH =
  /\\(?:_\([^\\\n]{1,12}\)_|\([^\\\n]{1,12}\)|\^[^\s\\]{0,5}\^)\/|(?<!\S)\\\\(?=[\w가-힣.-]{1,63}\\[\p{L}\p{N}])|(?<=\b[A-Za-z]:(?:\\[\p{L}\p{N}][^\s\\]{0,60}){1,10})\\(?!\\)|(?<=\d)\\(?=\n)/uy;

/** A backtick also stands in for an apostrophe (it`s, `19년), and is an eye or a brow in a face. */
const TYPED_BACKTICK = new RegExp(
  [
    "(?<=[a-z])`(?=[a-z]{1,2} [^`]{0,2000}[a-z]`[a-z])",
    "`(?=\\d\\d[^`]{1,2000}`\\d\\d)",
    "`(?=[^\\s`][^`]{0,2000}\\s`[a-z\\d가-힣])",
    "(?<=[^\\s(`])`(?=[) ])",
    "`[ㄱ-ㅣ]`",
    "`(?=[^\\s`]{1,4}´)",
  ].join("|"),
  "iy",
);

/** Keeps what the pattern matches from the stock rule for that mark. */
function unless(mark: string, typed: RegExp, rule: InlineRule): InlineRule {
  return (state, silent) => {
    if (state.src[state.pos] !== mark) return false;
    typed.lastIndex = state.pos;
    const match = typed.exec(state.src)?.[0];
    if (!match || state.pos + match.length > state.posMax) return rule(state, silent);
    if (!silent) state.pending += match;
    state.pos += match.length;
    return true;
  };
}

/** `[a]()` has no address, and `[a]:` at the start of a line is a caption. */
const TYPED_BRACKET = /\[(?=[^[\]]{0,200}\]\(\s{0,9}\))|(?<=^|\n)\[(?=[^[\]]{1,200}\]:)/y;

const TYPED_IMAGE = /!(?=\[[^[\]]{0,200}\]\(\s{0,9}\))/y;

/** Notes which definitions are used. */
function recording(rule: InlineRule): InlineRule {
  return (state, silent) => {
    const { length } = state.tokens;
    if (!rule(state, silent)) return false;
    for (const { meta } of state.tokens.slice(length, length + 2)) {
      if (meta?.label) definitionsOf(state.env).used.add(meta.label as string);
    }
    return true;
  };
}

export function inline({ inline: { ruler } }: MarkdownIt): void {
  ruler.at("text", text);
  ruler.at("escape", unless("\\", TYPED_BACKSLASH, stockInlineRule("escape")));
  ruler.at("backticks", unless("`", TYPED_BACKTICK, stockInlineRule("backticks")));
  ruler.at("link", unless("[", TYPED_BRACKET, recording(stockInlineRule("link"))));
  ruler.at("image", unless("!", TYPED_IMAGE, recording(stockInlineRule("image"))));
}
