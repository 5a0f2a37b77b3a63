import { basename } from "node:path";
import { quote } from "@hotboard/core";
import { type Entry, FileFault } from "../entries.ts";
import { readCells, readStandardText, splitRows } from "../input/cells.ts";
import { columnKey } from "../input/column-key.ts";
import type { TableRow } from "../input/table-row.ts";
import { visibilityColumn } from "../visibility/columns.ts";
import { checkColumns, type ColumnMap, columnKeys, type Field } from "./columns.ts";
import type { ReadOptions } from "./options.ts";
import { readTable, type Table } from "./table.ts";

const DELIMITERS = [",", ";", "\t", "|"];
/** How far down a header is looked for, below titles and notes. */
const HEADER_ROWS = 30;

interface Header {
  delimiter: string;
  row: number;
  names: string[];
}

export function readCsv(options: ReadOptions): AsyncIterable<Entry[]> {
  return readTable(options, async (map): Promise<Table> => {
    const header = await findHeader(options, map);
    checkColumns(map, header.names);
    const keys = header.names.map(columnKey);
    const isRead = (key: string, i: number): boolean =>
      Object.values(columnKeys(map)).includes(key) || !!visibilityColumn(header.names[i]!, key, keys);
    const twice = keys.find((key, i) => keys.indexOf(key) !== i && isRead(key, i));
    if (twice) throw new FileFault(`Two columns are named ${quote(header.names[keys.indexOf(twice)]!)}; rename one.`);
    return { names: header.names, rows: (reading) => readRows(reading, header, columnKeys(map)) };
  });
}

/** The header is the row that names the most of the wanted columns, under the delimiter that makes it do so. */
async function findHeader(options: ReadOptions, map: ColumnMap): Promise<Header> {
  let start = "";
  for await (const text of readStandardText({ ...options, progress: undefined }))
    if ((start += text).length > 65_536) break;
  if (start.includes("\0") && !options.encoding && /^.?\0/s.test(start)) {
    throw new FileFault(
      `${basename(options.path)} is not utf-8 text. Name its encoding with --encoding, such as utf-16le.`,
    );
  }
  const wanted = new Set(Object.values(columnKeys(map)));
  const candidates = DELIMITERS.flatMap((delimiter) =>
    splitRows(start, delimiter, true)
      .data.slice(0, HEADER_ROWS)
      .map((names, i) => ({
        delimiter,
        row: i + 1,
        names,
        matches: new Set(names.map(columnKey).filter((key) => wanted.has(key))).size,
        width: names.filter((name) => name.trim()).length,
      })),
  ).filter(({ width }) => width > 0);
  const [best] = candidates.toSorted(
    (a, b) =>
      b.matches - a.matches || Math.min(b.width, 2) - Math.min(a.width, 2) || a.row - b.row || b.width - a.width,
  );
  if (!best) throw new FileFault(`${basename(options.path)} has no rows.`);
  return best;
}

/** Dumps of MySQL spell an absent value in two ways. */
const withoutNull = (cell?: string): string | undefined => (cell && /^ *(NULL|\\N) *$/.test(cell) ? "" : cell);

const TOTAL = /^\s*((grand |sub-?)?totals?|sum|합\s*계|총\s*계|소\s*계|총\s*합계?|계|요약)\s*(:|\(.*\))?\s*$/i;

/** Its label comes first and figures follow, but none where a post has its id, its date or its body. */
function isTotal(cells: string[], ownToPosts: (string | undefined)[]): boolean {
  const label = cells.find((cell) => cell.trim())!;
  return (
    TOTAL.test(label) &&
    cells.every((cell) => cell === label || /^[\s\d.,'+-]*$/.test(cell)) &&
    ownToPosts.every((cell) => !cell?.trim() || cell === label)
  );
}

async function* readRows(
  options: ReadOptions,
  header: Header,
  keys: Partial<Record<Field, string>>,
): AsyncGenerator<TableRow[]> {
  const { delimiter, names } = header;
  const positions = new Map(names.map((name, i) => [columnKey(name), i]));
  const width = names.findLastIndex((name) => name.trim()) + 1;
  // As typed by hand, with a space after each delimiter.
  const isSpaced = width > 1 && names.slice(1, width).every((name) => name.startsWith(" "));
  const unspace = (cell: string): string =>
    /^ "[^]*"$/.test(cell) ? cell.slice(2, -1).replaceAll('""', '"') : cell.replace(/^ /, "");
  let row = 0;

  for await (const batch of readCells(options, delimiter, header.row)) {
    const rows: TableRow[] = [];
    for (const cells of batch) {
      if (++row <= header.row || cells.every((cell) => !cell.trim())) continue;
      // Files that were joined together repeat their header.
      if (cells.length >= width && cells.every((cell, i) => cell.replace("\uFEFF", "") === names[i])) continue;
      const fits = cells.length >= width && cells.every((cell, i) => i < width || !cell.trim());
      const fault = fits
        ? undefined
        : { reason: "its cells do not match the header", detail: `It has ${cells.length} cells for ${width} columns.` };
      const values = isSpaced ? cells.map(unspace) : cells;
      const cell = (key = "\0"): string | undefined => withoutNull(values[positions.get(key) ?? cells.length]);
      rows.push({
        row,
        fault,
        cell,
        isTotal: isTotal(values, [cell(keys.id), cell(keys.articleId), cell(keys.createdAt), cell(keys.body)]),
      });
    }
    yield rows;
  }
}
