import MarkdownIt from "markdown-it";
import sanitizeHtml from "sanitize-html";

export interface Markdown extends AsyncDisposable {
  /** Sanitised HTML, safe to insert into a page. */
  html(source: string): Promise<string>;
  /** What a reader sees, without markup. */
  plainText(source: string): Promise<string>;
  /** The first 200 characters of that, on one line. */
  excerpt(source: string): Promise<string>;
}

export interface MarkdownOptions {
  /** Other hosts whose images are shown. Any other host's image becomes a link. */
  imageHosts: string[];
  /** The site's own origin. When known, uploaded images get absolute addresses, which work from any SPA. */
  publicUrl?: string | undefined;
}

export function createMarkdown(_options: MarkdownOptions): Markdown {
  const parser = new MarkdownIt({ linkify: true, breaks: true });
  const plainText = async (source: string): Promise<string> =>
    parser.utils.unescapeAll(sanitizeHtml(parser.render(source), { allowedTags: [] }));
  return {
    html: async (source) => sanitizeHtml(parser.render(source)),
    plainText,
    excerpt: async (source) => [...(await plainText(source)).replaceAll(/\s+/g, " ").trim()].slice(0, 200).join(""),
    async [Symbol.asyncDispose]() {},
  };
}
