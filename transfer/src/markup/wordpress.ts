/** WordPress stores something less than HTML, and completes it each time that a post is shown. */

const BLOCK_TAG =
  /^<\/?(p|div|h\d|[uod]l|li|d[dt]|table|t[rdh]|thead|tbody|tfoot|caption|blockquote|pre|hr|br|figure|figcaption|address|section)\b/i;
const VERBATIM_OR_TAG =
  /(<(?:pre|script|style)\b[^]*?(?:<\/(?:pre|script|style)>|$)|<!--[^]*?(?:-->|$)|<\/?[a-z][^<>]*>)/i;
const CODE_SHORTCODE = /\[(code|sourcecode)\b([^\]]{0,300})\]([^]{0,100000}?)\[\/\1\]/g;
const MEDIA_SHORTCODE = /\[(\/?)(caption|wp_caption|embed|audio|video|youtube|gallery)\b([^\]]{0,2000})\](?!\])/g;

const attribute = (text: string): string => text.replaceAll('"', "&quot;");

/** Breaks lines where the text does. `gallery` gives the images with these ids, or the post's own when given none. */
export function completeHtml(content: string, gallery: (ids: string[]) => string[] = () => []): string {
  const hasParagraphs = content.includes("<!-- wp:");
  const parts = (
    content.includes("code]") && content.includes("[/") ? content.replace(CODE_SHORTCODE, codeBlock) : content
  ).split(VERBATIM_OR_TAG);
  return parts
    .map((part, i) => {
      if (i % 2 === 1) return part;
      const text = parts[i - 1]?.startsWith("<code") ? part : expandMedia(part, gallery);
      if (hasParagraphs) return text;
      const start = BLOCK_TAG.test(parts[i - 1] ?? "<p") ? text.trimStart() : text;
      return (BLOCK_TAG.test(parts[i + 1] ?? "<p") ? start.trimEnd() : start)
        .replaceAll(/\n\s*\n/g, "<br><br>")
        .replaceAll("\n", "<br>");
    })
    .join("");
}

function codeBlock(_whole: string, _name: string, attributes: string, code: string): string {
  const language = /lang(?:uage)?=["']?([\w+#-]+)/.exec(attributes)?.[1] ?? "none";
  return `<pre class="language-${language}">${code.replaceAll("<", "&lt;")}</pre>`;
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
