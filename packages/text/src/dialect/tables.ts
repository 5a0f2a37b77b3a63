import type { MarkdownIt, StateBlock } from "markdown-it";
import { type BlockRule, lineOf, OutOfProportion, stockBlockRule } from "./rules.ts";

const table = stockBlockRule("table");

function cellsIn(state: StateBlock, line: number): number {
  const row = lineOf(state, line).trim();
  return row.slice(row.startsWith("|") ? 1 : 0, row.endsWith("|") ? -1 : undefined).split(/(?<!\\)\|/).length;
}

const measuredTable: BlockRule = (state, line, endLine, silent) => {
  if (!table(state, line, endLine, true)) return false;
  if (silent) return true;
  state.env.tableWidth = cellsIn(state, line + 1);
  return table(state, line, endLine, false);
};

/** A row with more cells than the header would lose them, so it ends the table. A shorter one is padded. */
const endsTable: BlockRule = (state, line) => {
  if (state.parentType !== "table" || state.isEmpty(line)) return false;
  const missing = (state.env.tableWidth as number) - cellsIn(state, line);
  state.env.paddedCells = ((state.env.paddedCells as number | undefined) ?? 0) + Math.max(0, missing);
  if ((state.env.paddedCells as number) > 500 + state.src.length / 4) throw new OutOfProportion();
  return missing < 0;
};

export function tables(parser: MarkdownIt): void {
  parser.block.ruler.at("table", measuredTable, { alt: ["paragraph", "reference"] });
  parser.block.ruler.push("table_end", endsTable, { alt: ["blockquote"] });
}
