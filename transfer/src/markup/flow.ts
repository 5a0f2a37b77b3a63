import { type Block, type Link, paragraph, type Piece, type Style } from "./document.ts";

/** Collects running text into blocks, and collapses its white space as a browser does. */
export class Flow {
  /** Of the heading that the text is in. */
  level = 0;
  readonly #blocks: Block[] = [];
  #pieces: Piece[] = [];
  /** White space waits for the text after it, since none is shown at the end of a line. */
  #gap = "";
  #gapStyle: Style = {};
  #breaks = 0;

  addText(text: string, style: Style): void {
    const collapsed = text.replaceAll(/[ \t\n\r\f]{2,}|[\t\n\r\f]/g, " ");
    const words = collapsed.trim();
    const start = words ? collapsed.indexOf(words) : collapsed.length;
    this.#addGap(collapsed.slice(0, start), style);
    if (words) this.#addPiece({ text: words, style });
    this.#addGap(collapsed.slice(start + words.length), style);
  }

  addImage(image: Link, text: string, style: Style): void {
    this.#addPiece({ text, style: { ...style, code: false }, image });
  }

  breakLine(): void {
    this.#gap = "";
    this.#breaks++;
  }

  endParagraph(): void {
    if (this.#pieces.length > 0) this.#blocks.push({ ...paragraph(this.#pieces), level: this.level });
    [this.#pieces, this.#gap, this.#breaks] = [[], "", 0];
  }

  addBlock(block: Block): void {
    this.endParagraph();
    // A rule with nothing above it divides nothing, and Markdown would show its stars.
    if (block.type !== "rule" || this.#blocks.length > 0) this.#blocks.push(block);
  }

  finish(): Block[] {
    this.endParagraph();
    return this.#blocks;
  }

  #addGap(space: string, style: Style): void {
    if (!space) return;
    this.#gapStyle = this.#gap ? shared(this.#gapStyle, style) : style;
    this.#gap += this.#gap.endsWith(" ") ? space.replace(/^ /, "") : space;
  }

  #addPiece(piece: Piece): void {
    if (this.#breaks > 1 && this.level === 0) this.endParagraph();
    const last = this.#pieces.at(-1);
    const isNewLine = this.#breaks > 0;
    const text = !isNewLine ? this.#gap : this.level > 0 ? " " : `\n${this.#gap.replace(/^ /, "")}`;
    if (last && text) {
      // A mark cannot stand beside white space, so a space has only the styles of both its sides.
      const around = shared(last.style, piece.style);
      this.#pieces.push({ text, style: isNewLine ? { ...around, code: false } : shared(around, this.#gapStyle) });
    }
    this.#pieces.push(piece);
    [this.#gap, this.#breaks] = ["", 0];
  }
}

const shared = (a: Style, b: Style): Style =>
  a === b
    ? a
    : {
        strong: a.strong && b.strong,
        em: a.em && b.em,
        struck: a.struck && b.struck,
        code: a.code && b.code,
        link: a.link === b.link ? a.link : undefined,
      };
