import { addressOf } from "@hotboard/article";
import { bareAddresses, escapeMarkdown } from "@hotboard/text";
import type { Body } from "../entries.ts";
import type { TableRow } from "../input/table-row.ts";
import { convertHtml } from "../markup/html.ts";
import { completeHtml, expandCode } from "../markup/wordpress.ts";
import type { ReadOptions } from "./options.ts";

type Format = NonNullable<ReadOptions["bodyFormat"]>;

const HTML =
  /<\/(p|div|span|a|b|i|u|s|strong|em|font|li|td|h\d|pre|code|blockquote|iframe)>|<(br|p|hr)\s*\/?>|<img\s[^<>]*src/i;
const isHtml = (body: string): boolean => body.includes("<") && HTML.test(body.replaceAll(/(`+)[^`]+\1/g, ""));

/** For a table that `--body-format` does not describe. */
export function guessFormat(body: string, row: TableRow): Format {
  if (isHtml(body)) return "html";
  // Gnuboard shows a post as typed unless its options allow HTML.
  return row.cell("wroption")?.includes("html") === false ? "text" : "markdown";
}

function linksToOwnSite(text: string, url: string): boolean {
  const host = url && text.includes("://") && addressOf(url)?.host;
  return !!host && bareAddresses(text).some(({ href }) => addressOf(href)?.host === host);
}

export function readBody(cell: string, format: Format, row: TableRow, url: string): Body {
  const body = cell.includes("\r") ? cell.replaceAll(/\r\n?/g, "\n") : cell;
  if (format === "markdown") return { body };
  // Only Markdown can show an old address and lead to its new home.
  if (format === "text") return linksToOwnSite(body, url) ? { body: escapeMarkdown(body) } : { body, format: "TEXT" };
  const hasOwnLines = /<(p|br|div)\b/i.test(body) && row.cell("postcontent") === undefined;
  return convertHtml(hasOwnLines ? expandCode(body) : completeHtml(body), url);
}
