/**
 * A copy of a site is one gzip stream of text. Its first line is a JSON header. Each table follows as a JSON line
 * that names it and its columns, its rows in the text format of `COPY`, and the line `\.`. The last line is `END`.
 */
import { basename } from "node:path";
import type { Progress } from "@hotboard/subgraph-kit";
import { z } from "zod";
import { FileFault } from "../entries.ts";
import { readBytes } from "../input/text.ts";

/**
 * Tables and columns go by name, so a new table, or a new column with a default, leaves this number alone. Any other
 * change to a table that travels raises it, and must teach `restoreSite` to convert each earlier version.
 */
export const FORMAT_VERSION = 1;
export const END_OF_ROWS = "\\.\n";
export const END = "END";

const header = z.object({ format: z.literal("hotboard"), version: z.int(), timeZone: z.string() });
const section = z.object({ table: z.string(), columns: z.string().array().nonempty() });

export type Header = z.infer<typeof header>;
export type Section = z.infer<typeof section>;

const MAX_HEADING_BYTES = 65_536;

export class ArchiveReader implements AsyncDisposable {
  readonly #name: string;
  readonly #chunks: AsyncGenerator<Buffer>;
  /** Starts with the line break before the unread text, so that a table's end looks the same with or without rows. */
  #buffer: Buffer = Buffer.from("\n");

  constructor(path: string, progress: Progress) {
    this.#name = basename(path);
    this.#chunks = readBytes({ path, progress }, true);
  }

  async header(): Promise<Header> {
    const line = await this.#line();
    const { version } = this.#parse(header.pick({ format: true, version: true }), line);
    if (version > FORMAT_VERSION)
      throw new FileFault(`${this.#name} was written by a newer Hotboard. Upgrade this one first.`);
    return this.#parse(header, line);
  }

  /** Each section's rows must be read before the next is asked for. */
  async *sections(): AsyncGenerator<Section & { rows: AsyncIterable<Buffer> }> {
    for (let line = await this.#line(); line !== END; line = await this.#line()) {
      yield { ...this.#parse(section, line), rows: this.#rows() };
    }
    // Reading past the last byte is what checks the stream's checksum.
    if (this.#buffer.length > 1 || !(await this.#chunks.next()).done) throw this.#foreign();
  }

  async *#rows(): AsyncGenerator<Buffer> {
    const mark = `\n${END_OF_ROWS}`;
    for (;;) {
      const end = this.#buffer.indexOf(mark);
      const last = end >= 0 ? end : Math.max(0, this.#buffer.length - mark.length);
      if (last > 0) yield this.#buffer.subarray(1, last + 1);
      this.#buffer = this.#buffer.subarray(end >= 0 ? end + END_OF_ROWS.length : last);
      if (end >= 0) return;
      await this.#readMore();
    }
  }

  async #line(): Promise<string> {
    while (!this.#buffer.includes("\n", 1)) {
      if (this.#buffer.length > MAX_HEADING_BYTES) throw this.#foreign();
      await this.#readMore();
    }
    const end = this.#buffer.indexOf("\n", 1);
    const line = this.#buffer.toString("utf8", 1, end);
    this.#buffer = this.#buffer.subarray(end);
    return line;
  }

  async #readMore(): Promise<void> {
    const { value, done } = await this.#chunks.next();
    if (done) throw new FileFault(`${this.#name} is truncated.`);
    this.#buffer = Buffer.concat([this.#buffer, value]);
  }

  #parse<T>(schema: z.ZodType<T>, line: string): T {
    try {
      return schema.parse(JSON.parse(line));
    } catch {
      throw this.#foreign();
    }
  }

  #foreign(): Error {
    return new FileFault(`${this.#name} is damaged, or is not a file that \`hotboard export\` wrote.`);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#chunks.return(undefined);
  }
}
