import type { AddRule, HtmlNode } from "./html.ts";

const MAX_SPAN = 100;

/** How many empty cells stand before and after each cell, for the columns that spans take up. */
type Padding = Map<HtmlNode, { before: number; after: number }>;

const paddings = new WeakMap<HtmlNode, Padding | null>();
const spanOf = (cell: HtmlNode, name: string): number =>
  Math.min(Math.max(Number.parseInt(cell.getAttribute(name) ?? "") || 1, 1), MAX_SPAN);

function pad(table: HtmlNode): Padding {
  const padding: Padding = new Map();
  /** By column: the first row that no cell above reaches into. */
  const freeFrom: number[] = [];
  for (const [row, line] of Array.from(table.querySelectorAll("tr")).entries()) {
    let column = 0;
    for (const cell of Array.from(line.querySelectorAll("th, td"))) {
      const start = column;
      while ((freeFrom[column] ?? 0) > row && column - start < MAX_SPAN) column++;
      const width = spanOf(cell, "colspan");
      padding.set(cell, { before: column - start, after: width - 1 });
      for (let i = 0; i < width; i++) freeFrom[column++] = row + spanOf(cell, "rowspan");
    }
  }
  return padding;
}

/** A Markdown cell is one line, so a table that holds code blocks or other tables has none: it becomes paragraphs. */
function paddingOf(node: HtmlNode): Padding | null {
  let table: HtmlNode | null = node;
  while (table && table.nodeName !== "TABLE") table = table.parentNode;
  if (!table) return null;
  if (!paddings.has(table)) paddings.set(table, table.querySelector("table, pre, code br") ? null : pad(table));
  return paddings.get(table)!;
}

const isLayout = (node: HtmlNode): boolean => paddingOf(node) === null;
const paragraph = (content: string): string => `\n\n${content}\n\n`;
const widthOf = (line: string): number => line.match(/(?<!\\)\|/g)!.length - 1;

export function addTableRules(addRule: AddRule): void {
  addRule(["th", "td"], (content, node) => {
    const padding = paddingOf(node)?.get(node);
    if (!padding) return paragraph(content);
    const text = content
      .trim()
      .replaceAll(/\s*\n\s*/g, " ")
      .replaceAll("|", "\\|");
    return `${" |".repeat(padding.before)} ${text} |${" |".repeat(padding.after)}`;
  });
  addRule(["tr"], (content, node) => (isLayout(node) ? content : `\n|${content}\n`));
  addRule(["thead", "tbody", "tfoot"], (content) => content);
  addRule(["caption"], (content) => paragraph(content.replaceAll(/^\|/gm, "\\|")));
  addRule(["table"], (content, node) => {
    if (isLayout(node)) return paragraph(content);
    const { rows = [], caption = [] } = Object.groupBy(content.split("\n").filter(Boolean), (line) =>
      line.startsWith("|") ? "rows" : "caption",
    );
    const [header, ...body] = rows;
    if (header === undefined) return paragraph(content);
    // Cells beyond the header's would be dropped.
    const width = rows.reduce((widest, row) => Math.max(widest, widthOf(row)), 1);
    const lines = [header + " |".repeat(width - widthOf(header)), `|${" --- |".repeat(width)}`, ...body];
    return paragraph(caption.join("\n")) + paragraph(lines.join("\n"));
  });
}
