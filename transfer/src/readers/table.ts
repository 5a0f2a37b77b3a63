/** What CSV and JSON Lines share: rows with named columns. */
import { badInput, compose, quote } from "@hotboard/core";
import { type Body, type CommentEntry, type Entry, FileFault, skipped, skippedFor, type Subject } from "../entries.ts";
import { columnKey } from "../input/column-key.ts";
import { parseCount } from "../input/counts.ts";
import { patternReader } from "../input/date-pattern.ts";
import { AmbiguousDate, type DayOrder, isNoDate, orderShownBy, parseDate } from "../input/dates.ts";
import { isPlaceholder } from "../input/placeholders.ts";
import type { TableRow } from "../input/table-row.ts";
import { wallClockIn } from "../input/zones.ts";
import { unescapeHtml } from "../markup/entities.ts";
import { RowVisibility } from "../visibility/rows.ts";
import { gnuboardThread, otherKindOf } from "./board-tables.ts";
import { guessFormat, readBody } from "./bodies.ts";
import { checkColumns, type ColumnMap, columnKeys, type Field, parseMap, splitPair } from "./columns.ts";
import type { ReadOptions } from "./options.ts";

export interface Table {
  /** The columns' names: all of them once the rows have been read. */
  names: string[];
  rows(options: ReadOptions): AsyncIterable<TableRow[]>;
}

export async function* readTable(
  options: ReadOptions,
  open: (map: ColumnMap) => Promise<Table>,
): AsyncGenerator<Entry[]> {
  const map = parseMap(options.map);
  const table = await open(map);
  const keys = columnKeys(map);
  const filters = (options.only ?? []).map((pair) => splitPair("--only", pair));
  const notes = new Set<string>();
  const inZone = wallClockIn(options.timeZone ?? options.siteTimeZone);
  const zoneNote = `Times without a zone were read in the site's, ${options.siteTimeZone}; --time-zone names another`;
  const local = options.timeZone ? inZone : (wall: number) => (notes.add(zoneNote), inZone(wall));
  let order: DayOrder | undefined;
  const readDate = options.dateFormat
    ? patternReader(options.dateFormat, local)
    : (text: string) => parseDate(text, local, order);

  const visibility = new RowVisibility(options, Object.values(keys));

  function valueOf(row: TableRow, field: Field): string {
    const key = keys[field];
    return (key && row.cell(key)?.trim()) || "";
  }

  /** Many boards store titles and names as they print them: `Q&amp;A`. */
  function lineOf(row: TableRow, field: "title" | "author"): string {
    const text = valueOf(row, field);
    const mayBeHtml = (options.bodyFormat ?? "html") === "html" || row.cell("documentsrl") !== undefined;
    return mayBeHtml ? unescapeHtml(text) : text;
  }

  /** A spreadsheet may write the id 1234 as `1,234`, and pandas as `1234.0`, in one column and not in the next. */
  function idOf(row: TableRow, field: Field): string {
    const id = valueOf(row, field);
    return /^(\d+\.0|[1-9]\d{0,2}(,\d{3})+)$/.test(id) ? id.replaceAll(/\.0$|,/g, "") : id;
  }

  function bodyOf(row: TableRow, url: string, entries: Entry[]): Body {
    const cell = valueOf(row, "body") && row.cell(keys.body!)!;
    const format = options.bodyFormat ?? guessFormat(cell, row);
    if (format === "html" && !options.bodyFormat)
      entries.push({
        kind: "note",
        row: row.row,
        text: "A body with HTML tags was converted; --body-format markdown keeps it",
      });
    return readBody(cell, format, row, url);
  }

  function readCount(row: TableRow, field: "likes" | "views", entries: Entry[]): number {
    const text = valueOf(row, field);
    if (isPlaceholder(text)) {
      entries.push({ kind: "note", row: row.row, text: `A value of ${field} that is no number became 0` });
      return 0;
    }
    const count = parseCount(field, text);
    if (count < 0) entries.push({ kind: "note", row: row.row, text: `A negative number of ${field} became 0` });
    return Math.max(0, count);
  }

  /** A comment's place in its thread, which its replies need even if the rest of the row cannot be read. */
  function placeOf(row: TableRow): CommentEntry | undefined {
    const articleId = idOf(row, "articleId");
    if (!articleId) return undefined;
    const parentId = idOf(row, "parentId").replace(/^0$/, "") || null;
    const ids = { sourceId: idOf(row, "id") || null, articleId, parentId, ...(!map.parentId && gnuboardThread(row)) };
    return { kind: "comment", row: row.row, author: null, createdAt: null, body: "", ...ids };
  }

  function readRow(row: TableRow, subject: Subject, entries: Entry[]): Entry {
    if (row.isTotal) return skipped("other", row, "a total, not a post");
    if (row.fault) return { ...skipped(subject, row, row.fault.reason), fault: row.fault.detail };
    const unmet = filters.find(([column, value]) => row.cell(columnKey(column))?.trim() !== value);
    if (unmet) return skipped(subject, row, `left out by --only ${unmet.join("=")}`);

    const [name, authorId, date, url] = [
      lineOf(row, "author"),
      idOf(row, "authorId"),
      valueOf(row, "createdAt"),
      valueOf(row, "url"),
    ];
    // A guest has no member's id, or 0. Rhymix negates it in an anonymous post, which must not lead to their others.
    const key = !/^(0|-\d+|)$/.test(authorId) ? `member:${authorId}` : name && `name:${compose(name)}`;
    const post = {
      row: row.row,
      sourceId: idOf(row, "id") || null,
      author: key ? { key, name: name || authorId } : null,
      createdAt: isNoDate(date) || isPlaceholder(date) ? null : readDate(date),
      body: "",
      urls: url ? [url] : [],
    };
    let comment: CommentEntry | undefined;
    if (subject === "comment") {
      const place = placeOf(row);
      if (!place) throw badInput("articleId", "It names no article.");
      comment = { ...place, ...post };
    }
    const otherKind = otherKindOf(row, subject);
    if (otherKind) return skipped("other", row, otherKind);
    const reason = visibility.reasonToHide(row);
    if (reason)
      return comment
        ? skipped(subject, row, reason, comment)
        : { ...skipped(subject, row, reason), hiddenUrls: post.urls };
    const { body, format, lostImages } = bodyOf(row, url, entries);
    const likes = readCount(row, "likes", entries);
    if (comment) return { ...comment, body, format, lostImages, likes };
    return {
      kind: "article",
      row: post.row,
      sourceId: post.sourceId,
      author: post.author,
      createdAt: post.createdAt,
      urls: post.urls,
      title: lineOf(row, "title"),
      body,
      format,
      lostImages,
      likes,
      views: readCount(row, "views", entries),
    };
  }

  /** Looks through the whole file for dates such as 25/06/2019, which can be read in only one way. */
  async function findDayOrder(row: TableRow): Promise<DayOrder> {
    const shown = new Set<DayOrder | undefined>();
    for await (const rows of order ? [] : table.rows({ ...options, progress: undefined })) {
      for (const other of rows) if (!other.fault) shown.add(orderShownBy(valueOf(other, "createdAt")));
    }
    const [found, ...others] = [...shown].filter((one) => one !== undefined);
    if (found && others.length === 0) {
      notes.add(`Dates were read ${found}, as some of them can only be`);
      return found;
    }
    throw new FileFault(
      `Row ${row.row}: the date ${quote(valueOf(row, "createdAt"))} can be read in more than one way. Describe it with --date-format, such as "M/d/yyyy H:mm", "d/M/yyyy", "yy.MM.dd" or, for a spreadsheet's day numbers, "excel".`,
    );
  }

  let subject: Subject | undefined;
  let knownColumns = 0;
  for await (const rows of table.rows(options)) {
    if (knownColumns < table.names.length) visibility.setColumns(table.names);
    knownColumns = table.names.length;
    const entries: Entry[] = [];
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i]!;
      const isComment = map.articleId || (keys.articleId && row.cell(keys.articleId) !== undefined);
      subject = row.fault && subject ? subject : isComment ? "comment" : "article";
      try {
        entries.push(readRow(row, subject, entries));
      } catch (error) {
        if (error instanceof AmbiguousDate) {
          order = await findDayOrder(row);
          i--;
        } else entries.push(skippedFor(error, subject, row, placeOf(row)));
      }
    }
    yield entries;
  }
  if (!subject && table.names.length === 0) throw new FileFault(`${options.path} has no rows.`);
  if (table.names.length === 0) return;
  const unused = checkColumns(map, table.names);
  const unknown = filters.find(([column]) => !table.names.some((name) => columnKey(name) === columnKey(column)));
  if (unknown) throw new FileFault(`--only: there is no column ${quote(unknown[0])}.`);
  visibility.finish(table.names);
  if (unused.length > 0) notes.add(`Columns that were not imported: ${unused.map(quote).join(", ")}`);
  yield [...notes].map((text) => ({ kind: "note", text }));
}
