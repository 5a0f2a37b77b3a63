/** Most comments hold no markup. They are rendered here, exactly as the parser would, without it. */

// Inline syntax, whatever could become a link, a line that could open a block, and spaces that the parser trims.
const MARKUP = /[\\`*_[<>&|@\r\t\0]|~~|\/\/|^(?:[#+=-]|\d+[.)]|[^\S\n])|[^\S\n]$/m;

export const isPlain = (source: string): boolean => !MARKUP.test(source);

const paragraphsOf = (source: string): string[] => source.trim().split(/\n{2,}/);

const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** Shows any text as it was typed. It also stands in for Markdown that is too costly to render. */
function literalHtml(source: string): string {
  return paragraphsOf(source.replaceAll(/[&<>]/g, (character) => ESCAPES[character]!))
    .map((paragraph) => paragraph && `<p>${paragraph.replaceAll("\n", "<br />\n")}</p>\n`)
    .join("");
}

const literalText = (source: string): string => paragraphsOf(source).join("\n");

export type Format = "html" | "text";

export const literal: Record<Format, (source: string) => string> = { html: literalHtml, text: literalText };
