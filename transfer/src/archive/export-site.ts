import { open, rename, rm, stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import type { Database, Transaction } from "@hotboard/prisma";
import type { Domain } from "@hotboard/subgraph-kit";
import { to as copyTo } from "pg-copy-streams";
import { FileFault } from "../entries.ts";
import { type Supervision, startPhase } from "../supervision.ts";
import { reserveDraft } from "./drafts.ts";
import { END, END_OF_ROWS, FORMAT_VERSION, type Header, type Section } from "./format.ts";
import { DERIVED_DOMAINS, listTables } from "./tables.ts";

/** Two exports of an empty site differ by no more than this. */
const EMPTY_SLACK_BYTES = 64;

export interface ExportDeps {
  db: Database;
  domains: Domain<Transaction>[];
}

/** How many rows were written, by table. */
export type RowCounts = Map<string, number>;

/** Writes the site as of one moment, without holding up its writers. The file appears only once it is whole. */
export async function exportSite(
  { db, domains }: ExportDeps,
  path: string,
  supervision: Supervision = {},
): Promise<RowCounts> {
  const earlier = await stat(path).catch(() => null);
  if (earlier?.isFile() === false) throw new FileFault(`${path} is not a regular file.`);
  // Views wait in Redis for a moment.
  await domains
    .flatMap(({ schedules = [] }) => schedules)
    .find(({ name }) => name === "flush-views")
    ?.run();
  const rebuiltConsumers = domains
    .filter(({ name }) => DERIVED_DOMAINS.includes(name))
    .flatMap(({ consumers = [] }) => consumers.map(({ name }) => name));

  async function write(tx: Transaction): Promise<RowCounts> {
    const { id, timeZone } = (await tx.orm.core.Site.first())!;
    const draft = await reserveDraft(tx, path, id);
    await using file = await open(draft, "wx", 0o600).catch(({ code }: NodeJS.ErrnoException) => {
      throw new FileFault(`Cannot write ${path}: ${code === "ENOENT" ? "its folder does not exist" : code}.`);
    });
    try {
      const counts: RowCounts = new Map();
      await pipeline(
        contents(tx, { timeZone, rebuiltConsumers, counts }, supervision),
        createGzip({ level: 3, chunkSize: 65_536 }),
        file.createWriteStream({ flush: true }),
      );
      // An empty site that a command once made in the wrong folder must not cost the real one its backup.
      const isEmpty = !counts.get("account.user") && !counts.get("article.article");
      if (isEmpty && earlier && earlier.size > (await stat(draft)).size + EMPTY_SLACK_BYTES) {
        throw new FileFault(`This site has no users and no articles, so it does not replace the larger ${path}.`);
      }
      await rename(draft, path);
      return counts;
    } finally {
      await rm(draft, { force: true });
    }
  }

  let failure: unknown;
  return db
    .transaction((tx) => write(tx).catch((error) => Promise.reject((failure = error))), { long: true, snapshot: true })
    .catch((error) => {
      // Giving up a COPY closes its connection, so the rollback fails too, and would hide a full disk.
      throw failure ?? error;
    });
}

async function* contents(
  tx: Transaction,
  { timeZone, rebuiltConsumers, counts }: { timeZone: string; rebuiltConsumers: string[]; counts: RowCounts },
  supervision: Supervision,
): AsyncGenerator<string | Buffer> {
  using progress = startPhase(supervision, "Exporting");
  await tx.client.query("SET LOCAL TimeZone = 'UTC'; SET LOCAL DateStyle = 'ISO'; SET LOCAL bytea_output = 'hex'");
  yield `${JSON.stringify({ format: "hotboard", version: FORMAT_VERSION, timeZone } satisfies Header)}\n`;

  const tables = await listTables(tx);
  const skippedConsumers = ["", ...rebuiltConsumers].map((name) => tx.client.escapeLiteral(name));
  for (const [i, { name, columns, primaryKey }] of tables.entries()) {
    yield `${JSON.stringify({ table: name, columns } satisfies Section)}\n`;
    // Events travel so that a notification or a clean-up that was still to come is not lost.
    const filter = name === "core.outbox" ? `WHERE consumer NOT IN (${skippedConsumers})` : "";
    const rows = tx.client.query(
      copyTo(`COPY (SELECT ${columns} FROM ${name} ${filter} ORDER BY ${primaryKey}) TO STDOUT`),
    );
    // A connection is of no use until its COPY ends, so one that is given up is closed.
    let isWhole = false;
    try {
      for await (const chunk of rows) {
        progress(i, tables.length);
        yield chunk;
      }
      isWhole = true;
    } finally {
      if (!isWhole) (tx.client as unknown as { end(): void }).end();
    }
    counts.set(name, rows.rowCount);
    yield END_OF_ROWS;
  }
  yield `${END}\n`;
}
