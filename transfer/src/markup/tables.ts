import { PREFORMATTED } from "./code.ts";
import { attributeOf, descendants, type Element, isShown } from "./dom.ts";

const MAX_SPAN = 100;
const MAX_CELLS = 30_000;

const spanOf = (cell: Element, name: string): number =>
  Math.min(Math.max(Number.parseInt(attributeOf(cell, name) ?? "") || 1, 1), MAX_SPAN);

/** Whether it holds a table or lines of code, which neither a cell nor a link can in Markdown. */
export const isLayout = (element: Element, isInCode = false): boolean =>
  element.childNodes.some(
    (node) =>
      isShown(node) &&
      (node.tagName === "table" ||
        PREFORMATTED.test(node.tagName) ||
        (isInCode && node.tagName === "br") ||
        isLayout(node, isInCode || /^(code|tt|kbd|samp)$/.test(node.tagName))),
  );

/** Rows of one length, with a gap in each place that a span takes up. None if that would be more than a post can hold. */
export function gridOf(table: Element): (Element | undefined)[][] {
  /** By column: the first row that no cell above reaches into. */
  const freeFrom: number[] = [];
  const lines = descendants(table, /^tr$/);
  const rows: (Element | undefined)[][] = [];
  for (const [row, line] of lines.entries()) {
    const cells: (Element | undefined)[] = [];
    let column = 0;
    for (const cell of descendants(line, /^t[dh]$/)) {
      while ((freeFrom[column] ?? 0) > row) column++;
      cells[column] = cell;
      for (let i = spanOf(cell, "colspan"); i > 0; i--) freeFrom[column++] = row + spanOf(cell, "rowspan");
      if (lines.length * freeFrom.length > MAX_CELLS) return [];
    }
    if (cells.length > 0) rows.push(cells);
  }
  return rows.map((cells) => Array.from(freeFrom, (_, column) => cells[column]));
}
