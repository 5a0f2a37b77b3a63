/** What is kept of an HTML body: as much as Markdown can hold. */

export interface Link {
  url: string;
  title: string;
}

export interface Style {
  strong?: boolean;
  em?: boolean;
  struck?: boolean;
  code?: boolean;
  link?: Link | undefined;
}

/** Text in one style, with `\n` where a line breaks; or an image, with its description as the text. */
export interface Piece {
  text: string;
  style: Style;
  image?: Link;
}

export interface ListItem {
  /** Null for a bullet. */
  number: number | null;
  blocks: Block[];
}

export type Block =
  /** A paragraph is a heading of level 0. */
  | { type: "text"; level: number; pieces: Piece[] }
  | { type: "code"; language: string; code: string }
  | { type: "rule" }
  | { type: "quote"; blocks: Block[] }
  | { type: "list"; items: ListItem[]; isLoose: boolean }
  | { type: "table"; rows: Piece[][][] };

export const textOfPieces = (pieces: Piece[]): string => pieces.reduce((all, { text }) => all + text, "");

/** The same text with no block inside another. */
export function flatten(blocks: Block[]): Extract<Block, { type: "text" | "code" }>[] {
  return blocks.flatMap((block) => {
    switch (block.type) {
      case "rule":
        return [];
      case "quote":
        return flatten(block.blocks);
      case "table":
        return block.rows.flat().flatMap((pieces) => (pieces.length > 0 ? paragraph(pieces) : []));
      case "list":
        return block.items.flatMap(({ number, blocks: inside }) => [
          ...(number === null ? [] : [paragraph([{ text: `${number}.`, style: {} }])]),
          ...flatten(inside),
        ]);
      default:
        return block;
    }
  });
}

export const paragraph = (pieces: Piece[]): Extract<Block, { type: "text" }> => ({ type: "text", level: 0, pieces });

export const textOfBlocks = (blocks: Block[]): string =>
  flatten(blocks)
    .map((block) => (block.type === "code" ? block.code : textOfPieces(block.pieces)))
    .join("");
