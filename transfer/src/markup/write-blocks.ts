import type { Block, ListItem, Piece } from "./document.ts";
import { ticksAround, type WriteInline } from "./write-inline.ts";

export function writeBlocks(blocks: Block[], inline: WriteInline): string {
  return blocks.map((block) => writeBlock(block, inline)).join("\n\n");
}

function writeBlock(block: Block, inline: WriteInline): string {
  switch (block.type) {
    case "text": {
      const text = inline(block.pieces).replaceAll("\n", "  \n");
      return block.level > 0 ? `${"#".repeat(block.level)} ${text.replace(/(?<= )#+$/, "\\$&")}` : text;
    }
    case "code": {
      const fence = ticksAround(block.code, 3);
      return `${fence}${block.language}\n${block.code}\n${fence}`;
    }
    case "rule":
      return "* * *";
    case "quote":
      return `> ${writeBlocks(block.blocks, inline).replaceAll("\n", "\n> ")}`;
    case "list":
      return block.items.map((item) => writeItem(item, block.isLoose, inline)).join(block.isLoose ? "\n\n" : "\n");
    case "table":
      return writeTable(block.rows, inline);
  }
}

function writeItem({ number, blocks }: ListItem, isLoose: boolean, inline: WriteInline): string {
  const marker = number === null ? "-   " : `${number}.  `;
  // Only a list that starts at its beginning can follow a line of text directly.
  const isTight = (block: Block): boolean => !isLoose && block.type === "list" && (block.items[0]!.number ?? 1) === 1;
  const [first, ...others] = blocks.map((block) => writeBlock(block, inline));
  // `1. 5.` is read as a date, so neither a text nor a sublist may start like that.
  const opening =
    blocks[0]!.type === "list" ? first!.replaceAll(/^(\d+)\./gm, "$1)") : first!.replace(/^\d+(?=\.)/, "$&\\");
  const text =
    (number === null ? first : opening) +
    others.map((other, i) => (isTight(blocks[i + 1]!) ? "\n" : "\n\n") + other).join("");
  return marker + text.replaceAll(/\n(?=[^\n])/g, `\n${" ".repeat(marker.length)}`);
}

function writeTable(rows: Piece[][][], inline: WriteInline): string {
  const [header, ...body] = rows.map(
    (cells) => `| ${cells.map((cell) => inline(cell).replaceAll("|", "\\|")).join(" | ")} |`,
  );
  return [header, `|${" --- |".repeat(rows[0]!.length)}`, ...body].join("\n");
}
