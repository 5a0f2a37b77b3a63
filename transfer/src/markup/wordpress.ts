/** WordPress stores something less than HTML, and completes it each time that a post is shown. */

const BLOCK_TAG =
  /^<\/?(p|div|h\d|[uod]l|li|d[dt]|table|t[rdh]|thead|tbody|tfoot|caption|blockquote|pre|hr|br|figure|figcaption|address|section)\b/i;
const VERBATIM_OR_TAG =
  /(<(?:pre|script|style)\b[^]*?(?:<\/(?:pre|script|style)>|$)|<code\b(?:(?!<code\b)[^])*?<\/code>|<!--[^]*?(?:-->|$)|<\/?[a-z][^<>]*>)/i;
/** The highlighter that most blogs use also takes a language's name for the shortcode's. */
const CODE_SHORTCODE =
  /\[(code|sourcecode|source|bash|shell|c|cpp|csharp|css|html|xml|java|javascript|js|perl|php|python|ruby|sql)(\s[^\]]{0,300})?\]([^]{0,100000}?)\[\/\1\]/g;
/** The highlighters that read `<pre lang>` take what is inside as it was typed. */
const RAW_CODE = /^(<pre\s(?:[^<>]{0,300}\s)?lang=[^<>]{0,300}>)([^]*)<\/pre>$/i;
const COVER_IMAGE = /^<[^>]*\bwp-block-cover[^>]*background-image: *url\(['"]?([^'")]+)/;
const MEDIA_SHORTCODE = /\[(\/?)(caption|wp_caption|embed|audio|video|youtube|gallery)\b([^\]]{0,2000})\](?!\])/g;

const attribute = (text: string): string => text.replaceAll('"', "&quot;");

export const expandCode = (html: string): string =>
  html.includes("[/") ? html.replace(CODE_SHORTCODE, codeBlock) : html;

/** Breaks lines where the text does. `gallery` gives the images with these ids, or the post's own when given none. */
export function completeHtml(content: string, gallery: (ids: string[]) => string[] = () => []): string {
  const hasParagraphs = content.includes("<!-- wp:");
  const parts = expandCode(content).split(VERBATIM_OR_TAG);
  return parts
    .map((part, i) => {
      if (i % 2 === 1) return completeElement(part, hasParagraphs);
      const text = expandMedia(part, gallery);
      if (hasParagraphs) return text;
      const start = BLOCK_TAG.test(parts[i - 1] ?? "<p") ? text.trimStart() : text;
      return (BLOCK_TAG.test(parts[i + 1] ?? "<p") ? start.trimEnd() : start)
        .replaceAll(/\n\s*\n/g, "<br><br>")
        .replaceAll("\n", "<br>");
    })
    .join("");
}

function completeElement(html: string, hasParagraphs: boolean): string {
  const [, opening, code] = RAW_CODE.exec(html) ?? [];
  if (code && !/<\/(code|span|a|b|strong)>|<br\b/i.test(code)) return `${opening}${code.replaceAll("<", "&lt;")}</pre>`;
  if (!hasParagraphs && /^<code\b[^]*\n/i.test(html))
    return `<pre>${html.replaceAll(/(<br ?\/?>|^<[^>]*>)\n/gi, "$1")}</pre>`;
  const cover = hasParagraphs && COVER_IMAGE.exec(html)?.[1];
  return cover ? `${html}<img src="${cover}">` : html;
}

function codeBlock(_whole: string, name: string, attributes: string | undefined, code: string): string {
  const language =
    /lang(?:uage)?=["']?([\w+#-]+)/.exec(attributes ?? "")?.[1] ?? (/code|source/.test(name) ? "none" : name);
  return `<pre class="language-${language}">${withoutEditorBreaks(code).replaceAll("<", "&lt;")}</pre>`;
}

/**
 * The visual editor breaks a shortcode's lines with tags, and escapes those that belong to the code. So tags are its own
 * where there are no others, and where they start or end the code or stand for all of its line ends.
 */
function withoutEditorBreaks(code: string): string {
  const lines = code.replaceAll(/<br\s*\/?>\n?/gi, "\n").replaceAll(/<\/p>\s*<p>/gi, "\n\n");
  const isEditors =
    /^\s*<(br|\/p)\b|<(br\s*\/?|p)>\s*$/i.test(code) ||
    !/<[a-z/?!]|(?<!>)\n/i.test(code.replaceAll(/<br\s*\/?>|<\/?p>/gi, ">"));
  return isEditors ? lines.replace(/^\n+/, "") : code;
}

function expandMedia(text: string, gallery: (ids: string[]) => string[]): string {
  return text.replace(MEDIA_SHORTCODE, (whole, closing: string, name: string, attributes: string) => {
    if (name.endsWith("caption")) return `\n\n${/\bcaption="([^"]*)"/.exec(attributes)?.[1] ?? ""}\n\n`;
    if (closing || name === "embed") return " ";
    if (name === "gallery") {
      const ids = /\b(?:ids|include)="([^"]*)"/.exec(attributes)?.[1]?.match(/\d+/g) ?? [];
      return (
        gallery(ids)
          .map((url) => `<img src="${attribute(url)}">`)
          .join(" ") || whole
      );
    }
    const url = /https?:\/\/[^\s"']+/.exec(attributes)?.[0];
    return url ? `<embed src="${attribute(url)}">` : whole;
  });
}
