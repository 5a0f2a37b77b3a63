import { copyInto, copyLine, type Value } from "./copy.ts";
import { execute, type Load } from "./load.ts";

/** `n` numbers the posts of one import. Their text is kept apart, so that planning scans only narrow rows. */
const POST = `n bigint, file text, row int, source_id text COLLATE "C", has_id bool,
  author_key text COLLATE "C", author_name text, created_ms bigint, has_date bool, likes int`;

const TABLES = {
  staged_article: `${POST}, views int, locked bool, stands_in bool, looks_hidden bool, url text`,
  staged_comment: `${POST}, article_key text COLLATE "C", parent_key text COLLATE "C", alias text, live bool`,
  staged_text: "n bigint, title text, body text, format text",
  staged_address: "n bigint, host text, path text",
  staged_hidden: "file text, row int, host text, path text",
  staged_link: "n bigint, url text, host text, path text, rank int",
  staged_author: `key text COLLATE "C", name text, created_ms bigint`,
  staged_vote: `source_id text COLLATE "C"`,
};

type Table = keyof typeof TABLES;

const BATCH_CHARACTERS = 512 * 1024;

/** Temporary tables that hold the whole input, so that nothing is written before all of it has been read. */
export class Staging {
  readonly #load: Load;
  #lines = new Map<Table, string[]>();
  #size = 0;
  #copying: Promise<void> = Promise.resolve();

  constructor(load: Load) {
    this.#load = load;
  }

  async create(): Promise<void> {
    for (const [name, columns] of Object.entries(TABLES)) {
      await execute(this.#load, `CREATE TEMP TABLE ${name} (${columns}) ON COMMIT DROP`);
    }
  }

  add(table: Table, values: Value[]): void {
    const line = copyLine(values);
    this.#size += line.length;
    if (!this.#lines.get(table)?.push(line)) this.#lines.set(table, [line]);
  }

  /** PostgreSQL takes in one batch while the next is being read. */
  async flushIfFull(): Promise<void> {
    if (this.#size >= BATCH_CHARACTERS) await this.#flush();
  }

  async #flush(): Promise<void> {
    await this.#copying;
    const batch = this.#lines;
    this.#lines = new Map();
    this.#size = 0;
    this.#copying = (async () => {
      for (const [table, lines] of batch) await copyInto(this.#load.tx, table, [lines.join("")]);
    })();
    // The next call meets the failure.
    this.#copying.catch(() => {});
  }

  async finish(): Promise<void> {
    await this.#flush();
    await this.#copying;
    await execute(
      this.#load,
      `ALTER TABLE staged_article ADD verdict text, ADD id bigint;
       ALTER TABLE staged_comment ADD verdict text, ADD id bigint, ADD article_id bigint;
       ANALYZE ${Object.keys(TABLES).join(", ").replace("staged_text", "staged_text (n)")}`,
    );
  }

  /** A `COPY` must end before its transaction can be rolled back. */
  async [Symbol.asyncDispose](): Promise<void> {
    await this.#copying.catch(() => {});
  }
}
