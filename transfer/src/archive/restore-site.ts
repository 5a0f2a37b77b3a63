import { recutRanges } from "@hotboard/article";
import { type BoardId, conflict } from "@hotboard/core";
import { type Database, type Transaction } from "@hotboard/prisma";
import { analyze, bulkTransaction } from "../bulk-transaction.ts";
import { FileFault } from "../entries.ts";
import { copyInto } from "../load/copy.ts";
import { startPhase, type Supervision } from "../supervision.ts";
import { ArchiveReader, type Header, type Section } from "./format.ts";
import { listTables, type Table } from "./tables.ts";

/** Fills an empty site from a copy, all at once or not at all. What is derived must be rebuilt afterwards. */
export async function restoreSite(
  db: Database,
  path: string,
  options: Supervision & { dryRun?: boolean } = {},
): Promise<Header> {
  const restored = await bulkTransaction(db, options.signal, async (tx) => {
    const tables = await listTables(tx);
    await requireEmpty(tx, tables);
    const header = await verify(path, tables, options);
    if (options.dryRun) return { result: { header, tables: [] }, commit: false };

    // Readers go on; a writer that came during the check is found by looking again.
    await tx.client.query(`LOCK TABLE ${tables.map(({ name }) => name)} IN EXCLUSIVE MODE`);
    await requireEmpty(tx, tables);
    await tx.client.query("DELETE FROM article.board; DELETE FROM article.page_range");
    await copyRows(tx, path, tables, options);
    await advanceSequences(tx, tables);
    for (const { id } of await tx.orm.article.Board.all()) await recutRanges(tx, String(id) as BoardId);
    await tx.query("UPDATE core.site SET time_zone = $1, seeded = true", [header.timeZone]);
    return { result: { header, tables: tables.map(({ name }) => name) }, commit: true };
  });
  if (restored.tables.length > 0) await analyze(db, restored.tables);
  return restored.header;
}

/** The board that a site is given when it first starts does not count. */
async function requireEmpty(tx: Transaction, tables: Table[]): Promise<void> {
  for (const { name } of tables) {
    const { rowCount } = await tx.client.query(
      `SELECT FROM ${name} ${name === "article.board" ? "WHERE slug <> 'general'" : ""} LIMIT 1`,
    );
    if (rowCount) {
      throw conflict(
        "file",
        `This site is not empty: ${name} has rows. Restore into a new HOTBOARD_DATA_DIR or a new database.`,
      );
    }
  }
}

/** Reads the whole file once, so that a truncated or foreign one is refused before anything is written. */
async function verify(path: string, tables: Table[], supervision: Supervision): Promise<Header> {
  using progress = startPhase(supervision, "Checking");
  await using archive = new ArchiveReader(path, progress);
  const header = await archive.header();
  for await (const section of archive.sections()) {
    requireKnown(section, tables);
    for await (const _ of section.rows);
  }
  return header;
}

/** This also keeps a file's own text out of SQL. */
function requireKnown({ table, columns }: Section, tables: Table[]): string {
  const known = tables.find(({ name }) => name === table)?.columns;
  const unknown = known ? columns.find((column) => !known.includes(column)) : "";
  if (unknown === undefined) return `${table} (${columns})`;
  throw new FileFault(
    `The file holds ${JSON.stringify(`${table} ${unknown}`.trim())}, which this Hotboard does not have. Upgrade it first.`,
  );
}

async function copyRows(tx: Transaction, path: string, tables: Table[], supervision: Supervision): Promise<void> {
  using progress = startPhase(supervision, "Restoring");
  await using archive = new ArchiveReader(path, progress);
  await archive.header();
  for await (const section of archive.sections()) await copyInto(tx, requireKnown(section, tables), section.rows);
}

async function advanceSequences(tx: Transaction, tables: Table[]): Promise<void> {
  for (const { name, primaryKey } of tables) {
    for (const column of primaryKey) {
      const [owned] = await tx.query<{ sequence: string | null }>("SELECT pg_get_serial_sequence($1, $2) AS sequence", [
        name,
        column.replaceAll('"', ""),
      ]);
      if (owned!.sequence)
        await tx.client.query(`SELECT setval($1, greatest(max(${column}), nextval($1))) FROM ${name}`, [
          owned!.sequence,
        ]);
    }
  }
}
