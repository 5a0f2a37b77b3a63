/**
 * Safe by construction: tags and attribute names are written in this file or in the parser's rules, the writer's
 * text passes through `escapeText` or `escapeAttribute`, and an address has passed `isSafeLink` or `bareAddresses`.
 */
import type { Token } from "markdown-it";
import { imageSource, type MarkdownOptions } from "./addresses.ts";
import { escapeAttribute, escapeText, openLink, POST_KEY } from "./html.ts";
import { toText } from "./to-text.ts";

const attribute = (token: Token, name: string): string => String(token.attrGet(name) ?? "");
const noteId = ({ meta }: Token): string => `hotboard-${POST_KEY}-note-${meta!.number}`;

function image(token: Token, insideLink: boolean, options: MarkdownOptions): string {
  const address = attribute(token, "src");
  const alt = toText(token.children!);
  const source = imageSource(address, options);
  if (source) {
    const size = source.width ? ` width="${source.width}" height="${source.height}"` : "";
    return `<img src="${escapeAttribute(source.src)}" alt="${escapeAttribute(alt)}"${size} loading="lazy" referrerpolicy="no-referrer" />`;
  }
  // Links cannot nest.
  const label = escapeText(alt || address);
  return insideLink ? label : `${openLink(address)}${label}</a>`;
}

function inline(tokens: Token[], options: MarkdownOptions): string {
  let html = "";
  let depth = 0;
  for (const token of tokens) {
    const { type, content, info } = token;
    if (type === "delimiter") html += info + content + token.markup;
    else if (type === "softbreak" || type === "hardbreak") html += "<br />\n";
    else if (type === "address") html += `${openLink(info)}${escapeText(content)}</a>`;
    else if (type === "code_inline") html += `<code>${escapeText(content)}</code>`;
    else if (type === "link_open") html += depth++ ? "" : openLink(attribute(token, "href"), attribute(token, "title"));
    else if (type === "link_close") html += --depth ? "" : "</a>";
    else if (type === "image") html += image(token, depth > 0, options);
    else if (type === "task") html += `<label><input type="checkbox" disabled${info && " checked"} /> `;
    else if (type === "note_mark") {
      const id = token.meta!.isFirst ? ` id="${noteId(token)}-mark"` : "";
      html += `<sup><a href="#${noteId(token)}"${id} role="doc-noteref">${token.meta!.number}</a></sup>`;
    } else html += escapeText(content);
  }
  return tokens[0]?.type === "task" ? `${html}</label>` : html;
}

function code({ info, content }: Token): string {
  const language = /^\s*([\w+#-]+)(?:\s|$)/.exec(info)?.[1];
  return `<pre><code${language ? ` class="language-${language}"` : ""}>${escapeText(content)}</code></pre>\n`;
}

function openTag({ tag, attrs }: Token, next: Token): string {
  let html = `<${tag}`;
  for (const [name, value] of attrs ?? []) {
    const text = escapeAttribute(String(value));
    // A page's content security policy may forbid `style`.
    html += name === "style" ? ` align="${text.replace("text-align:", "")}"` : ` ${name}="${text}"`;
  }
  return html + (next.type === "inline" || next.hidden || (next.nesting < 0 && next.tag === tag) ? ">" : ">\n");
}

function block(token: Token, next: Token, options: MarkdownOptions): string {
  switch (token.type) {
    case "inline":
      return inline(token.children!, options);
    case "fence":
    case "code_block":
      return code(token);
    case "hr":
      return "<hr />\n";
    case "notes_open":
      return '<ol class="footnotes">\n';
    case "notes_close":
      return "</ol>\n";
    case "note_open":
      return `<li id="${noteId(token)}">\n`;
    case "note_close":
      return `<a href="#${noteId(token)}-mark" role="doc-backlink">↩\uFE0E</a></li>\n`;
    default:
      // A tight list hides its paragraphs' tags.
      if (token.hidden) return token.nesting < 0 && next.nesting >= 0 && next.tag !== "code" ? "\n" : "";
      return token.nesting > 0 ? openTag(token, next) : `</${token.tag}>\n`;
  }
}

export function toHtml(tokens: Token[], options: MarkdownOptions): string {
  let html = "";
  for (let i = 0; i < tokens.length; i++) html += block(tokens[i]!, tokens[i + 1]!, options);
  return html;
}
