import type { Place, SkippedEntry, Subject } from "./entries.ts";

const RANGES_SHOWN = 12;
const PLURALS = { article: "articles", comment: "comments", other: "other rows" } as const;

const figure = (count: number): string => count.toLocaleString("en");

/** The rows that one remark is about, as runs of neighbours. */
class Rows {
  count = 0;
  readonly #runs = new Map<string, [first: number, last: number][]>();
  readonly #keep: number;
  #hasMore = false;

  constructor(keep: number) {
    this.#keep = keep;
  }

  add({ file = "", row }: Partial<Place>): void {
    if (row === undefined) return;
    this.count++;
    if (!this.#runs.has(file)) this.#runs.set(file, []);
    const runs = this.#runs.get(file)!;
    const last = runs.at(-1);
    if (last && (last[1] === row || last[1] + 1 === row)) last[1] = row;
    else if (runs.length < this.#keep) runs.push([row, row]);
    else this.#hasMore = true;
  }

  describe(unit: string): string {
    const files = [...this.#runs].map(([file, runs]) => {
      const numbers = runs.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(", ");
      return `${file} ${unit}${/\D/.test(numbers) ? "s" : ""} ${numbers}`.trim();
    });
    return files.join("; ") + (this.#hasMore ? " and more, which --all-rows lists" : "");
  }
}

export interface ReportOptions {
  /** What this format's numbers count. */
  unit: "row" | "line";
  allRows?: boolean;
  dryRun?: boolean;
}

/** What an import read, wrote and skipped. Every row that was read is either written or skipped. */
export class Report {
  readonly written = { article: 0, comment: 0, other: 0, authors: 0, likes: 0, views: 0, links: 0 };
  readonly skipped = { article: 0, comment: 0, other: 0 };
  /** Rows that were wanted and could not be used, and rows that an earlier import wrote. */
  faults = 0;
  repeats = 0;
  readonly #skips = new Map<string, { rows: Rows; example: string }>();
  readonly #notes = new Map<string, Rows>();
  readonly #options: ReportOptions;

  constructor(options: ReportOptions) {
    this.#options = options;
  }

  skip(entry: SkippedEntry): void {
    this.skipped[entry.subject]++;
    if (entry.fault !== undefined) this.faults++;
    const key = `${PLURALS[entry.subject]}: ${entry.reason}`;
    if (!this.#skips.has(key)) {
      const example = entry.fault ? `\n      ${this.#options.unit} ${entry.row}: ${entry.fault}` : "";
      this.#skips.set(key, { rows: this.#newRows(), example });
    }
    this.#skips.get(key)!.rows.add(entry);
  }

  note(text: string, place: Partial<Place> = {}): void {
    if (!this.#notes.has(text)) this.#notes.set(text, this.#newRows());
    this.#notes.get(text)!.add(place);
  }

  /** True when rows were wanted and not one of them is on the board. */
  get failed(): boolean {
    return this.faults > 0 && this.written.article + this.written.comment + this.repeats === 0;
  }

  #newRows(): Rows {
    return new Rows(this.#options.allRows ? Infinity : RANGES_SHOWN);
  }

  toString(): string {
    const { unit, dryRun } = this.#options;
    const { written, skipped } = this;
    const verb = dryRun ? "to write" : "written";
    const total = (subject: Subject): string =>
      `  ${PLURALS[subject]}: ${figure(written[subject] + skipped[subject])} read, ` +
      `${figure(written[subject])} ${verb}, ${figure(skipped[subject])} skipped`;
    const section = (title: string, lines: string[]): string[] => (lines.length > 0 ? [title, ...lines] : []);
    return [
      total("article"),
      total("comment"),
      ...(skipped.other > 0 ? [total("other")] : []),
      `  also ${verb}: ${figure(written.authors)} authors, ${figure(written.likes)} likes and ` +
        `${figure(written.views)} views of articles, ${figure(written.links)} links between posts`,
      ...section(
        "Skipped",
        [...this.#skips].map(
          ([key, { rows, example }]) => `  ${figure(rows.count)} of the ${key} (${rows.describe(unit)})${example}`,
        ),
      ),
      ...section(
        "Notes",
        [...this.#notes].map(([text, rows]) => `  ${text}${rows.count > 0 ? ` (${rows.describe(unit)})` : ""}`),
      ),
    ].join("\n");
  }
}
