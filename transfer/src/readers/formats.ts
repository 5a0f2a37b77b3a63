import type { Entry } from "../entries.ts";
import { readCsv } from "./csv.ts";
import { readDisqus } from "./disqus.ts";
import { readJsonLines } from "./jsonl.ts";
import type { ReadOptions } from "./options.ts";
import { readStackExchange } from "./stackexchange.ts";
import { readWordPress } from "./wordpress.ts";

interface Format {
  read(options: ReadOptions): AsyncIterable<Entry[]>;
  unit: "row" | "line";
  /** Whether an author's key means the same person in the files of other boards. */
  sharesAuthors: boolean;
}

export const FORMATS = {
  stackexchange: { read: readStackExchange, unit: "line", sharesAuthors: false },
  wordpress: { read: readWordPress, unit: "line", sharesAuthors: false },
  disqus: { read: readDisqus, unit: "line", sharesAuthors: true },
  csv: { read: readCsv, unit: "row", sharesAuthors: true },
  jsonl: { read: readJsonLines, unit: "line", sharesAuthors: true },
} satisfies Record<string, Format>;

export type FormatName = keyof typeof FORMATS;
