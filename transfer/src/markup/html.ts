import { limits, requireStorable } from "@hotboard/core";
import type { Body } from "../entries.ts";
import { type Block, flatten, textOfBlocks } from "./document.ts";
import { readHtml } from "./read-html.ts";
import { showsText } from "./shows-text.ts";
import { writeBlocks } from "./write-blocks.ts";
import { writeChecked, writePlainly, writeStrictly, writeWithoutEmphasis } from "./write-inline.ts";

/** `url` is where the HTML was, against which its relative links and images are resolved. */
export function convertHtml(html: string, url?: string): Body {
  requireStorable("body", html);
  const { blocks, lostImages } = readHtml(html, url && URL.canParse(url) ? url : undefined);
  return { body: toMarkdown(blocks), lostImages };
}

/** A paragraph with no style, and none of the characters that mark one. */
const isBare = (block: Block): boolean =>
  block.type === "text" &&
  block.level === 0 &&
  block.pieces.every(
    ({ text, style, image }) => !image && !Object.values(style).some(Boolean) && !/[\\`*_[\]~<&|]/.test(text),
  );

/** The text comes first: markup is given up, a step at a time, until the result shows it. */
function toMarkdown(blocks: Block[]): string {
  const needsCheck = blocks.map((block) => !isBare(block));
  const checked = <T>(all: T[]): T[] => all.filter((_, i) => needsCheck[i]);
  const text = textOfBlocks(checked(blocks));
  for (const inline of [writePlainly, writeChecked, writeStrictly, writeWithoutEmphasis]) {
    const written = blocks.map((block) => writeBlocks([block], inline));
    const markdown = written.join("\n\n");
    // A text that is sure to be refused for its length is not worth checking.
    if (
      !needsCheck.includes(true) ||
      markdown.length > 2 * limits.body.max ||
      showsText(checked(written).join("\n\n"), text)
    )
      return markdown;
  }
  return writeBlocks(flatten(blocks), writeWithoutEmphasis);
}
