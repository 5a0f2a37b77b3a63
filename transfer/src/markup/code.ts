import type { Block } from "./document.ts";
import { attributeOf, descendants, type Element, rawText } from "./dom.ts";

export const PREFORMATTED = /^(pre|xmp|listing|textarea)$/;
const CLASS = /(?:lang(?:uage)?[-:]|brush: *|highlight-source-)([\w+#-]+)/;
/** `lang` also names human languages. */
const NOT_A_LANGUAGE = /^(none|default|en|ko|ja|zh|de|fr|es|[a-z]{2}-[a-z]{2})$/i;

/** `pre` and its like, and inline code that tags break into lines. */
export function isCodeBlock(element: Element): boolean {
  if (PREFORMATTED.test(element.tagName)) return true;
  const inside = descendants(element, /^(br|pre|table)$/);
  return inside.length > 0 && inside.every(({ tagName }) => tagName === "br") && rawText(element).trim().includes("\n");
}

export function codeBlock(element: Element): Extract<Block, { type: "code" }> {
  const names = [element, ...descendants(element, /^code$/).slice(0, 1)].flatMap((one) => [
    CLASS.exec(attributeOf(one, "class") ?? "")?.[1],
    ...["lang", "data-lang", "data-language", "data-ke-language", "data-enlighter-language"].map((name) =>
      attributeOf(one, name),
    ),
  ]);
  const language = names.find((name) => name && /^[\w+#-]+$/.test(name) && !NOT_A_LANGUAGE.test(name)) ?? "";
  return { type: "code", language, code: rawText(element).replace(/\n$/, "") };
}
