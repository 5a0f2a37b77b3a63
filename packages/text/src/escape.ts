import { bareAddresses } from "./bare-addresses.ts";

const INLINE_MARK = /[\\`*[\]~]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|<(?=[^\s<]|$)|&(?=#?\w*(?:;|$))/gu;
const BLOCK_MARK = /^[ \t]*(?:(\d+)(?=[.)](?:\s|$))|(?=[#>+=|:-]))/gm;
const CLOSING_HASHES = /(?<=[ \t])(?=#+[ \t]*$)/gm;

const escapeInline = (text: string): string => text.replaceAll(INLINE_MARK, "\\$&");

/**
 * Markdown that shows this text as it is, but for the spaces that indent its lines.
 * Addresses are left alone, so that they still become links.
 */
export function escapeMarkdown(text: string): string {
  let escaped = "";
  let from = 0;
  for (const { start, end } of bareAddresses(text)) {
    const address = text.slice(start, end);
    if (address.includes("\\")) continue;
    escaped += escapeInline(text.slice(from, start)) + address;
    from = end;
  }
  return (escaped + escapeInline(text.slice(from)))
    .replaceAll(BLOCK_MARK, (_, number = "") => `${number}\\`)
    .replaceAll(CLOSING_HASHES, "\\")
    .replaceAll(/(?<=\n)[ \t]+/g, "");
}
