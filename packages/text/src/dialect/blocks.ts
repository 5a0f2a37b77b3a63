import type { MarkdownIt, StateBlock } from "markdown-it";
import { type BlockRule, ENDS_TEXT, lineOf, mayNest, opensItem, restrict, stockBlockRule } from "./rules.ts";

const blockquote = stockBlockRule("blockquote");
const underlinedHeading = stockBlockRule("lheading");

/** `>_<`, `> <` and `>ㅁ<` are faces, and `>>여기<<` points. */
const FACE = /^>+(?:[^\s<]{0,4}<| (?:[^\s<a-z\d가-힣] ?)?<(?![\w/!가-힣]))/i;
const QUOTE = /^>(?:[ \t>]*[ \t]|>*(?=[a-z가-힣"'“‘[*`\p{sc=Han}]))/iu;

function isQuoted(state: StateBlock, line: number): boolean {
  // Rows of marks are bounded, since each level of a quotation asks again.
  const opening = lineOf(state, line).slice(0, 40).trimEnd();
  return QUOTE.test(opening) && !FACE.test(opening);
}

const isEmptyQuote = (state: StateBlock, line: number): boolean => /^>[> \t]{0,40}$/.test(lineOf(state, line));

/** A quotation ends with its marks, so the line below it is the reply. */
const quotation: BlockRule = (state, line, endLine, silent) => {
  if (!blockquote(state, line, endLine, true) || !mayNest(state)) return false;
  // A line that ends in the opposite mark is a title: `> 공지 <`.
  const hasText =
    isQuoted(state, line) || (isEmptyQuote(state, line) && line + 1 < endLine && isQuoted(state, line + 1));
  if (!hasText || /[^\\_]<$/.test(lineOf(state, line).trimEnd().slice(-2))) return false;
  if (silent) return true;
  let end = line + 1;
  while (end < endLine && blockquote(state, end, endLine, true) && state.sCount[end]! >= state.blkIndent) {
    if (!isQuoted(state, end) && !isEmptyQuote(state, end)) break;
    end++;
  }
  return blockquote(state, line, end, false);
};

/** Other rows of stars or underscores are ratings, masked words and blanks to fill in. */
const RULE = /^(?:-[- \t]*|\*{3}|_{3}|\*(?: +\*)+|_(?: +_)+)$/;

export function blocks(parser: MarkdownIt): void {
  parser.block.ruler.at("blockquote", quotation, { alt: [...ENDS_TEXT, "list"] });

  restrict(parser, "heading", ENDS_TEXT, (text) => /[^#\s]/.test(text));

  parser.block.ruler.at(
    "lheading",
    (state, line, endLine, silent) =>
      line + 1 < endLine &&
      /^(?:-{3,}|={3,})[ \t]*$/.test(lineOf(state, line + 1)) &&
      underlinedHeading(state, line, line + 2, silent),
  );

  restrict(parser, "hr", [...ENDS_TEXT, "list"], (text, state, line) => {
    const isThePost = line === 0 && state.skipEmptyLines(line + 1) >= state.lineMax;
    return RULE.test(text) && !opensItem(state, line) && !isThePost;
  });
}
