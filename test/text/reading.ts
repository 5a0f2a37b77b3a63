import * as fc from "fast-check";
import { Parser } from "htmlparser2";

export function elementsOf(html) {
  const elements = [];
  new Parser({ onopentag: (tag, attributes) => elements.push({ tag, ...attributes }) }).end(html);
  return elements;
}

export function shownText(html) {
  let text = "";
  new Parser({ ontext: (part) => void (text += part) }).end(html);
  return text.trim();
}

export const textFrom = (pieces, maxLength = 14) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: "max" }).map((parts) => parts.join(""));
