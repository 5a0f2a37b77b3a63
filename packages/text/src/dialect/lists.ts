import type { MarkdownIt, StateBlock, StateCore } from "markdown-it";
import { ENDS_TEXT, lineOf, mayNest, opensItem, restrict } from "./rules.ts";

/** A year, a padded number, or the start of a date such as `24. 1. 5.` */
const NOT_A_COUNT = /^(?:\d{4}|0\d|\d+\.[ \t]+\d\d?\.(?!\d)|\d+\. \d\d?\.\d\d?\.(?!\d))/;
const EMPTY_ITEM = /^(?:[-+*]|\d+[.)])$/;
const TASK = /^\[([ xX])\][ \t]+(?=\S)/;

/** A line between two of the same mark is a title, a signature or a face: `* 공지 *`, `- 끝 -`, `- _ -`. */
const isFramed = (text: string): boolean => text.length > 1 && /^([-+*])\s\1$/.test(text[0] + text.slice(-2));

/** `- -;` and `- _-` */
const FACE = /^- (?:-;|[_.] ?-(?!\w))/;

const isItem = (text: string): boolean => !NOT_A_COUNT.test(text) && !isFramed(text) && !FACE.test(text);

/** The second mark of `1. - a` is text, unless the list goes on below it or the marks are set out in columns. */
const isLoneSublist = (state: StateBlock, line: number): boolean =>
  opensItem(state, line) &&
  state.sCount[line + 1]! < state.blkIndent &&
  !state.src.endsWith("  ", state.bMarks[line]! + state.tShift[line]!);

/** A browser counts on from the item before, whatever was typed. */
function keepNumbers({ tokens }: StateCore): void {
  const next: number[] = [];
  for (const token of tokens) {
    if (token.type === "ordered_list_open") next[token.level + 1] = Number(token.attrGet("start") ?? 1);
    if (token.type !== "list_item_open" || !token.info) continue;
    const number = Number(token.info);
    if (number !== next[token.level]) token.attrSet("value", number);
    next[token.level] = number + 1;
  }
}

function markTasks({ tokens, Token }: StateCore): void {
  for (const [i, item] of tokens.entries()) {
    const text = item.type === "list_item_open" && tokens[i + 1]!.type === "paragraph_open" ? tokens[i + 2]! : null;
    const box = text && TASK.exec(text.content);
    if (!box) continue;
    item.attrSet("class", "task");
    text.content = text.content.slice(box[0].length);
    text.children!.push(Object.assign(new Token("task", "", 0), { info: box[1]!.trim() }));
  }
}

export function lists(parser: MarkdownIt): void {
  restrict(parser, "list", ENDS_TEXT, (text, state, line) => {
    const followsAnItem = state.sCount[line]! < state.blkIndent;
    return isItem(text) && (followsAnItem || (mayNest(state) && !EMPTY_ITEM.test(text) && !isLoneSublist(state, line)));
  });
  // The stock rule reads the items after the first by itself, and asks only whether something ends the list.
  parser.block.ruler.push("list_end", (state, line) => !isItem(lineOf(state, line).trimEnd()), { alt: ["list"] });

  parser.core.ruler.after("block", "list_numbers", keepNumbers);
  parser.core.ruler.after("block", "tasks", markTasks);
}
