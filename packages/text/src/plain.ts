/** Most comments hold no markup. They are rendered here, exactly as the parser would, without it. */
import { escapeText } from "./html.ts";

// Inline syntax, whatever could become a link, a line that could open a block, and spaces that the parser trims.
const MARKUP = /[\\`*_[<&|@\r\t\0]|~~|:\/\/|www\.|^(?:[#>+=-]|\d+[.)]|[^\S\n])|[^\S\n]$/im;

export const isPlain = (source: string): boolean => !MARKUP.test(source);

const paragraphsOf = (source: string): string[] => source.trim().split(/\n{2,}/);

/** Shows any text as it was typed. It also stands in for Markdown that is too costly to render. */
function literalHtml(source: string): string {
  return paragraphsOf(escapeText(source))
    .map((paragraph) => paragraph && `<p>${paragraph.replaceAll("\n", "<br />\n")}</p>\n`)
    .join("");
}

const literalText = (source: string): string => paragraphsOf(source).join("\n");

/** `html` and `text` are made of Markdown, and `typed` is the HTML of the `TEXT` format. */
export type Output = "html" | "text" | "typed";

export const literal: Record<Output, (source: string) => string> = {
  html: literalHtml,
  text: literalText,
  typed: literalHtml,
};
