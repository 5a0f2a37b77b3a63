import type { AddRule, HtmlNode } from "./html.ts";

const MAX_SPAN = 100;
const layouts = new WeakMap<HtmlNode, boolean>();

/** A Markdown cell is one line, so a table that holds code blocks or other tables is laid out as paragraphs. */
function isLayout(node: HtmlNode): boolean {
  let table = node;
  while (table.nodeName !== "TABLE") table = table.parentNode;
  if (!layouts.has(table)) layouts.set(table, Boolean(table.querySelector("table, pre")));
  return layouts.get(table)!;
}

const paragraph = (content: string): string => `\n\n${content}\n\n`;
const widthOf = (line: string): number => line.match(/(?<!\\)\|/g)!.length - 1;

export function addTableRules(addRule: AddRule): void {
  addRule(["th", "td"], (content, node) => {
    if (isLayout(node)) return paragraph(content);
    const span = Math.min(Math.max(Number(node.getAttribute("colspan")) || 1, 1), MAX_SPAN);
    return ` ${content
      .trim()
      .replaceAll(/\s*\n\s*/g, " ")
      .replaceAll("|", "\\|")}${" |".repeat(span)}`;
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
