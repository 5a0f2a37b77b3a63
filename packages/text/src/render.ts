import MarkdownIt, { type Token } from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";
import sanitizeHtml from "sanitize-html";
import { imageSource, isSafeLink, LINK_SCHEMES, type MarkdownOptions } from "./addresses.ts";
import { type Format, literal } from "./plain.ts";

/** Padding the short rows of a wide table can make a text hundreds of times longer. */
const longestHtml = (source: string): number => Math.min(4000 + 30 * source.length, 2_000_000);

const TAGS = "p br hr h1 h2 h3 h4 h5 h6 blockquote ul ol li pre code em strong s a img table thead tbody tr th td";

export type Render = (format: Format, source: string) => string;

/** HTML in the source is shown as text. The sanitiser is a second, independent guard on what the parser makes. */
export function createRender(options: MarkdownOptions): Render {
  // CommonMark leaves `**"인용"**은` as asterisks, because no space follows; the plugin lifts that for CJK text.
  const parser = new MarkdownIt({ html: false, linkify: true, breaks: true }).use(cjkFriendly);
  parser.validateLink = isSafeLink;
  const { escapeHtml } = parser.utils;

  // Links cannot nest, so an image that becomes a link must know whether it is inside one.
  let insideLink = false;
  parser.renderer.rules.link_open = parser.renderer.rules.link_close = (tokens, i, settings, _, renderer) => {
    insideLink = tokens[i]!.nesting === 1;
    return renderer.renderToken(tokens, i, settings);
  };
  parser.renderer.rules.image = (tokens, i) => {
    const image = tokens[i]!;
    const address = String(image.attrGet("src"));
    const alt = escapeHtml(textOf(image.children ?? []));
    const source = imageSource(address, options);
    if (source) return `<img src="${escapeHtml(source)}" alt="${alt}">`;
    const label = alt || escapeHtml(address);
    return insideLink ? label : `<a href="${escapeHtml(address)}">${label}</a>`;
  };

  const alignByAttribute: sanitizeHtml.Transformer = (tagName, { style }) => ({
    tagName,
    attribs: style ? { align: style.replace("text-align:", "") } : ({} as sanitizeHtml.Attributes),
  });
  const policy: sanitizeHtml.IOptions = {
    allowedTags: TAGS.split(" "),
    allowedAttributes: {
      a: ["href", "title", "rel"],
      img: ["src", "alt", "loading", "referrerpolicy"],
      ol: ["start"],
      th: ["align"],
      td: ["align"],
    },
    allowedClasses: { code: [/^language-[\w+#-]+$/] },
    allowedSchemes: LINK_SCHEMES,
    transformTags: {
      a: sanitizeHtml.simpleTransform("a", { rel: "nofollow ugc noopener" }),
      img: sanitizeHtml.simpleTransform("img", { loading: "lazy", referrerpolicy: "no-referrer" }),
      th: alignByAttribute,
      td: alignByAttribute,
    },
  };

  return (format, source) => {
    if (format === "text") return textOf(parser.parse(source, {})).trim();
    const html = parser.render(source);
    return html.length > longestHtml(source) ? literal.html(source) : sanitizeHtml(html, policy);
  };
}

function textOf(tokens: Token[]): string {
  let text = "";
  for (const { type, children, content } of tokens) {
    if (type === "inline") text += content && `${textOf(children ?? [])}\n`;
    else if (type === "softbreak" || type === "hardbreak") text += "\n";
    else text += children ? textOf(children) : content;
  }
  return text;
}
