import type { MarkdownIt, StateBlock } from "markdown-it";
import { ENDS_TEXT, lineOf, restrict, stockBlockRule } from "./rules.ts";

const indentedCode = stockBlockRule("code");

const INDENTED_POST = /^(?:[ \t]*\n){0,20}(?: {4}| {0,3}\t)/;
/** Korean with no sign of code before it. */
const PROSE = /^[^가-힣ㄱ-ㅣ=;{}"'`#/$]{0,40}[가-힣ㄱ-ㅣ]|^["'][가-힣]/;
const TILDE_FENCE = /^(?:~{3,4}|~{3,} ?[a-z][\w+#.-]*)$/i;

function lastTildeFence(state: StateBlock): number {
  let line = state.bMarks.length - 1;
  while (line > 0 && !/^[ \t>]*~{3,}[ \t]*$/.test(lineOf(state, line))) line--;
  return line;
}

export function codeBlocks(parser: MarkdownIt): void {
  // Writers indent paragraphs too, and one who indents the first means the same by the rest.
  parser.block.ruler.at(
    "code",
    (state, line, endLine, silent) =>
      state.sCount[line]! - state.blkIndent >= 4 &&
      state.tokens.length > 0 &&
      !(state.env.isIndented ??= INDENTED_POST.test(state.src)) &&
      !PROSE.test(lineOf(state, line)) &&
      indentedCode(state, line, endLine, silent),
  );

  // Tildes are mostly decoration, so they must look like a fence and be closed like one.
  restrict(parser, "fence", [...ENDS_TEXT, "list"], (text, state, line) =>
    text.startsWith("`")
      ? line + 1 < state.lineMax
      : TILDE_FENCE.test(text) && line < ((state.env.lastTildeFence ??= lastTildeFence(state)) as number),
  );

  // What follows the opening fence is hidden, which is right only for the name of a language.
  parser.core.ruler.after("block", "fence_captions", ({ tokens }) => {
    for (const token of tokens) {
      if (token.type !== "fence" || /^\s*(?:[!-~]+(?:\s|$)|$)/.test(token.info)) continue;
      token.content = `${token.info.trim()}\n${token.content}`;
      token.info = "";
    }
  });
}
