import type { Token } from "markdown-it";

/** What a reader sees, a block to a line. A list's numbers are a part of that; its bullets and boxes are not. */
export function toText(tokens: Token[]): string {
  let text = "";
  for (const { type, children, content, info, markup } of tokens) {
    if (type === "inline") text += content && `${toText(children!)}\n`;
    else if (type === "softbreak" || type === "hardbreak") text += "\n";
    else if (type === "list_item_open") text += info && `${info}${markup} `;
    else text += children ? toText(children) : content;
  }
  return text;
}
