/** The dialect is markdown-it's own rules, most of them behind a condition. */
import MarkdownIt, { type MarkdownIt as Parser, type StateBlock, type StateInline } from "markdown-it";

export type BlockRule = (state: StateBlock, line: number, endLine: number, silent: boolean) => boolean;
export type InlineRule = (state: StateInline, silent: boolean) => boolean;

/** Thrown by a rule that finds the post's HTML growing out of all proportion to its text. */
export class OutOfProportion extends Error {}

const stock = new MarkdownIt();

export function stockBlockRule(name: string): BlockRule {
  stock.block.ruler.enableOnly(name);
  return stock.block.ruler.getRules("")[0]!;
}

export function stockInlineRule(name: string): InlineRule {
  stock.inline.ruler.enableOnly(name);
  return stock.inline.ruler.getRules("")[0]!;
}

/** The blocks that a line can end by opening another. A table goes by the name of "blockquote". */
export const ENDS_TEXT = ["paragraph", "reference", "blockquote"];

/** A line without its indentation, or the marks of the blocks around it. */
export const lineOf = ({ src, bMarks, tShift, eMarks }: StateBlock, line: number): string =>
  src.slice(bMarks[line]! + tShift[line]!, eMarks[line]);

/** Lets a stock rule have only the lines that meet a condition. */
export function restrict(
  parser: Parser,
  name: string,
  alt: string[],
  isMeant: (text: string, state: StateBlock, line: number) => boolean,
): void {
  const rule = stockBlockRule(name);
  const restricted: BlockRule = (state, line, endLine, silent) =>
    rule(state, line, endLine, true) &&
    isMeant(lineOf(state, line).trimEnd(), state, line) &&
    (silent || rule(state, line, endLine, false));
  parser.block.ruler.at(name, restricted, { alt });
}

/** Each level reads its lines again, and past its own limit the parser would drop them. */
export const mayNest = ({ level }: StateBlock): boolean => level < 20;

/** Whether what is left of this line comes straight after a list item's mark. */
export function opensItem({ tokens }: StateBlock, line: number): boolean {
  const above = tokens.at(-1);
  return above?.type === "list_item_open" && above.map![0] === line;
}
