import { basename } from "node:path";
import { finished } from "node:stream/promises";
import { quote } from "@hotboard/core";
import { CsvError, type Options, parse } from "csv-parse";
import { parse as parseAll } from "csv-parse/sync";
import { type Entry, FileFault } from "../entries.ts";
import { readText } from "../input/text.ts";
import { checkColumns, type ColumnMap, columnKey, columnKeys } from "./columns.ts";
import type { ReadOptions } from "./formats.ts";
import { readTable, type Table, type TableRow } from "./table.ts";

const DELIMITERS = [",", ";", "\t", "|"];
/** How far down a header is looked for, below titles and notes. */
const HEADER_ROWS = 30;

interface Header {
  delimiter: string;
  row: number;
  names: string[];
}

const dialect = (delimiter: string, { escape = '"' }: ReadOptions): Options => ({
  delimiter,
  escape,
  record_delimiter: ["\r\n", "\n", "\r"],
  relax_quotes: true,
  relax_column_count: true,
  max_record_size: 32 * 1024 * 1024,
});

export function readCsv(options: ReadOptions): AsyncIterable<Entry[]> {
  return readTable(options, async (map): Promise<Table> => {
    const header = await findHeader(options, map);
    checkColumns(map, header.names);
    const keys = header.names.map(columnKey);
    const twice = Object.values(columnKeys(map)).find((key) => keys.indexOf(key) !== keys.lastIndexOf(key));
    if (twice) throw new FileFault(`Two columns are named ${quote(header.names[keys.indexOf(twice)]!)}; rename one.`);
    return { names: header.names, rows: (reading) => readRows(reading, header) };
  });
}

/** The header is the row that names the most of the wanted columns, under the delimiter that makes it do so. */
async function findHeader(options: ReadOptions, map: ColumnMap): Promise<Header> {
  let start = "";
  for await (const text of readText({ ...options, progress: undefined })) if ((start += text).length > 65_536) break;
  if (start.includes("\0") && !options.encoding && /^.?\0/s.test(start)) {
    throw new FileFault(
      `${basename(options.path)} is not utf-8 text. Name its encoding with --encoding, such as utf-16le.`,
    );
  }
  const wanted = new Set(Object.values(columnKeys(map)));
  const candidates = DELIMITERS.flatMap((delimiter) =>
    parseAll(start, { ...dialect(delimiter, options), to: HEADER_ROWS, skip_records_with_error: true }).map(
      (names, i) => ({
        delimiter,
        row: i + 1,
        names,
        matches: new Set(names.map(columnKey).filter((key) => wanted.has(key))).size,
        width: names.filter((name) => name.trim()).length,
      }),
    ),
  ).filter(({ width }) => width > 0);
  const [best] = candidates.toSorted(
    (a, b) =>
      b.matches - a.matches || Math.min(b.width, 2) - Math.min(a.width, 2) || a.row - b.row || b.width - a.width,
  );
  if (!best) throw new FileFault(`${basename(options.path)} has no rows.`);
  return best;
}

async function* readRows(options: ReadOptions, header: Header): AsyncGenerator<TableRow[]> {
  const positions = new Map(header.names.map((name, i) => [columnKey(name), i]));
  const width = header.names.findLastIndex((name) => name.trim()) + 1;
  const rows: TableRow[] = [];
  let row = 0;

  function add(cells: string[]): void {
    if (++row <= header.row || cells.every((cell) => !cell.trim())) return;
    if (cells.every((cell, i) => cell === header.names[i]) && cells.length >= width) return;
    if (
      !options.escape &&
      cells.some((cell) => cell.startsWith('"') && cell.includes('\\"') && !cell.includes('\\""'))
    ) {
      throw new FileFault(
        `Row ${row} has a backslash before a quotation mark. If that is an escape, add --escape '\\'.`,
      );
    }
    const fits = cells.length >= width && cells.every((cell, i) => i < header.names.length || !cell.trim());
    const fault = fits
      ? undefined
      : { reason: "its cells do not match the header", detail: `It has ${cells.length} cells for ${width} columns.` };
    rows.push({ row, fault, cell: (key) => (positions.has(key) ? (cells[positions.get(key)!] ?? "") : undefined) });
  }

  // Records are taken as they are parsed, since a stream's own reading costs a promise for each.
  const parser = parse({ ...dialect(header.delimiter, options), on_record: (cells) => void add(cells) }).resume();
  const done = finished(parser);
  done.catch(() => {});
  try {
    for await (const text of readText(options)) {
      await new Promise<void>((resolve, reject) => parser.write(text, (error) => (error ? reject(error) : resolve())));
      yield rows.splice(0);
    }
    parser.end();
    await done;
    yield rows;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new FileFault(
      `${basename(options.path)} is truncated, or a quotation mark in row ${row + 1} is never closed.`,
    );
  }
}
