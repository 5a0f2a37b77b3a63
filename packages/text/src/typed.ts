import { bareAddresses } from "./bare-addresses.ts";
import { escapeText, openLink } from "./html.ts";

const NO_BREAK_SPACE = "\u00A0";

/** The `TEXT` format. It needs no style sheet: the spaces that a browser would collapse become no-break spaces. */
export function typedHtml(source: string): string {
  const text = source
    .replaceAll(/\r\n?/g, "\n")
    .replaceAll("\t", "    ")
    .replaceAll(/^ | (?= )/gm, NO_BREAK_SPACE)
    .trimEnd();
  let html = "";
  let from = 0;
  for (const { start, end, href } of bareAddresses(text)) {
    html += `${escapeText(text.slice(from, start))}${openLink(href)}${escapeText(text.slice(start, end))}</a>`;
    from = end;
  }
  html += escapeText(text.slice(from));
  return (
    html && `<p>${html.replaceAll(/(?<=[^\n])\n\n|\n/g, (gap) => (gap === "\n" ? "<br />\n" : "</p>\n<p>"))}</p>\n`
  );
}
