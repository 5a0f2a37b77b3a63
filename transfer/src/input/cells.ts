import { basename } from "node:path";
import Papa from "papaparse";
import { FileFault } from "../entries.ts";
import { readText, type TextFile } from "./text.ts";

export interface DelimitedFile extends TextFile {
  /** As MySQL writes them: `\"` for a quotation mark and `\\` for a backslash. */
  backslashEscapes?: boolean | undefined;
}

const MAX_ROW_LENGTH = 16 * 1024 * 1024;
const UNESCAPED: Record<string, string> = { '"': '""', "\\": "\\", "\n": "\n", n: "\n", r: "", t: "\t" };

/** The text with one kind of line end and one way to escape a quotation mark, which is all that the parser takes. */
export async function* readStandardText(file: DelimitedFile): AsyncGenerator<string> {
  const standard = (text: string): string => {
    const lines = text.includes("\r") ? text.replaceAll(/\r\n?/g, "\n") : text;
    return file.backslashEscapes ? lines.replaceAll(/\\([^])/g, (whole, next) => UNESCAPED[next] ?? whole) : lines;
  };
  let held = "";
  for await (const piece of readText(file)) {
    const text = held + piece;
    // What these mean depends on the next character.
    let end = text.length;
    while (end > 0 && "\r\\".includes(text[end - 1]!) && text.length - end < 1000) end--;
    held = text.slice(end);
    yield standard(text.slice(0, end));
  }
  yield standard(held);
}

export function splitRows(text: string, delimiter: string, isWhole: boolean): Papa.ParseResult<string[]> {
  return new Papa.Parser({ delimiter, newline: "\n" }).parse(text, 0, !isWhole);
}

/** Every row of a delimited file, empty ones too. A stray quotation mark could swallow rows, so it stops the reading. */
export async function* readCells(
  file: DelimitedFile,
  delimiter: string,
  headerRow: number,
): AsyncGenerator<string[][]> {
  const name = basename(file.path);
  let rest = "";
  let rowsRead = 0;
  let retryAt = 0;

  function take(isWhole: boolean): string[][] {
    const { data, errors, meta } = splitRows(rest, delimiter, isWhole);
    const error = errors.find(({ row = 0 }) => row < data.length && (rowsRead + row >= headerRow || isWhole));
    const row = rowsRead + (error?.row ?? data.length) + 1;
    rest = rest.slice(meta.cursor);
    if (error?.code === "InvalidQuotes") {
      throw new FileFault(
        `${name}, row ${row}: a quoted cell has a quotation mark that is not doubled. If the file writes them as \\", add --backslash-escapes.`,
      );
    }
    if (error || rest.length > MAX_ROW_LENGTH) {
      throw new FileFault(`${name} is truncated, or a quotation mark in row ${row} is never closed.`);
    }
    rowsRead += data.length;
    // An unfinished row is parsed again from its start, so a long one is retried less and less often.
    retryAt = 2 * rest.length;
    return data;
  }

  for await (const text of readStandardText(file)) {
    rest += text;
    if (rest.length > retryAt) yield take(false);
  }
  yield take(true);
}
