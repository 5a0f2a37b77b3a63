import { basename } from "node:path";
import { quote } from "@hotboard/core";
import { type Entry, FileFault } from "../entries.ts";
import { readStandardText } from "../input/cells.ts";
import { columnKey } from "../input/column-key.ts";
import type { TableRow } from "../input/table-row.ts";
import { columnKeys } from "./columns.ts";
import type { ReadOptions } from "./options.ts";
import { readTable } from "./table.ts";

const MAX_LINE_LENGTH = 32 * 1024 * 1024;
/** Keys that are data rather than names would otherwise fill memory. */
const MAX_COLUMNS = 1000;

/** A list is made text only if it is asked for, as one of readers or roles may be. */
type Cells = Map<string, string | object>;
const textOf = (cell?: string | object): string | undefined =>
  typeof cell === "object" ? JSON.stringify(cell).replace(/^\["([^"]*)"\]$|^\[\]$/, "$1") : cell;

/** One JSON object to a line. A nested value's column is named by its path, as in `user.name`. */
export function readJsonLines(options: ReadOptions): AsyncIterable<Entry[]> {
  const names: string[] = [];
  const keys = new Map<string, string>();
  let wanted = new Set<string>();

  function flatten(object: object, prefix: string, cells: Cells, depth = 0): Cells {
    for (const property in object) {
      const value: unknown = object[property as never];
      const name = prefix + property;
      const isNested = value !== null && typeof value === "object";
      if (isNested && !Array.isArray(value) && depth < 4) {
        flatten(value, `${name}.`, cells, depth + 1);
        continue;
      }
      if (!keys.has(name) && names.length < MAX_COLUMNS) {
        keys.set(name, columnKey(name));
        names.push(name);
      }
      const key = keys.get(name) ?? columnKey(name);
      if (!isNested) cells.set(key, String(value ?? ""));
      else if (wanted.has(key)) {
        throw new FileFault(
          `${quote(name)} holds a list, not one value. Give its field another column with --map, or none: FIELD=.`,
        );
      } else cells.set(key, value);
    }
    return cells;
  }

  function toRow(line: string, row: number, isLast: boolean): TableRow {
    const object = parseObject(line);
    if (typeof object !== "string") {
      const cells = flatten(object, "", new Map());
      return { row, cell: (key) => textOf(cells.get(key)) };
    }
    const name = basename(options.path);
    if (names.length === 0 && /^\s*(\[|\{\s*$)/.test(line)) {
      throw new FileFault(
        `${name} is one JSON document, not an object on each line. \`jq -c '.[]'\` turns an array into lines.`,
      );
    }
    if (isLast) throw new FileFault(`${name} is truncated: line ${row} is not a whole JSON object.`);
    return { row, cell: () => undefined, fault: { reason: "not a JSON object", detail: object } };
  }

  async function* rows(reading: ReadOptions): AsyncGenerator<TableRow[]> {
    let rest = "";
    let row = 0;
    for await (const text of readStandardText(reading)) {
      const lines = text.split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop()!;
      if (rest.length > MAX_LINE_LENGTH)
        throw new FileFault(`Line ${row + 1} is longer than ${MAX_LINE_LENGTH} characters.`);
      yield lines.flatMap((line) => (row++, line.trim() ? toRow(line, row, false) : []));
    }
    if (rest.trim()) yield [toRow(rest, row + 1, true)];
  }

  return readTable(options, async (map) => {
    wanted = new Set(Object.values(columnKeys(map)));
    return { names, rows };
  });
}

/** Keeps the digits of an id that is too large for a double. */
const keepDigits = (_key: string, value: unknown, context?: { source?: string }): unknown =>
  typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER ? context?.source : value;

/** Python writes these for a missing number. Strings are matched so as to be passed over. */
const NOT_A_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"?|NaN|-?Infinity/g;

/** A string says why the line is not an object. */
function parseObject(line: string): object | string {
  try {
    const value = JSON.parse(line.trim(), /:\s*-?\d{16}/.test(line) ? keepDigits : undefined);
    return value && typeof value === "object" && !Array.isArray(value) ? value : "It is another kind of value.";
  } catch (error) {
    const standard = line.replaceAll(NOT_A_NUMBER, (whole) => (whole.startsWith('"') ? whole : "null"));
    return standard !== line ? parseObject(standard) : (error as SyntaxError).message;
  }
}
