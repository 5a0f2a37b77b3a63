import { randomBytes } from "node:crypto";
import { open, rename, rm, stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import type { Database, Transaction } from "@hotboard/prisma";
import type { Domain } from "@hotboard/subgraph-kit";
import { to as copyTo } from "pg-copy-streams";
import { FileFault } from "../entries.ts";
import { type Supervision, startPhase } from "../supervision.ts";
import { END, END_OF_ROWS, FORMAT_VERSION, type Header, type Section } from "./format.ts";
import { DERIVED_DOMAINS, listTables } from "./tables.ts";

export interface ExportDeps {
  db: Database;
  domains: Domain<Transaction>[];
}

/** Writes the site as of one moment, without holding up its writers. The file appears only once it is whole. */
export async function exportSite(
  { db, domains }: ExportDeps,
  path: string,
  supervision: Supervision = {},
): Promise<void> {
  if ((await stat(path).catch(() => null))?.isFile() === false) throw new FileFault(`${path} is not a regular file.`);
  const draft = `${path}.${randomBytes(4).toString("hex")}.partial`;
  await using file = await open(draft, "wx", 0o600).catch((error: NodeJS.ErrnoException) => {
    throw new FileFault(`Cannot write ${path}: ${error.code === "ENOENT" ? "its folder does not exist" : error.code}.`);
  });
  let failure: unknown;
  try {
    // Views wait in Redis for a moment.
    await domains
      .flatMap(({ schedules = [] }) => schedules)
      .find(({ name }) => name === "flush-views")
      ?.run();
    const rebuilt = domains
      .filter(({ name }) => DERIVED_DOMAINS.includes(name))
      .flatMap(({ consumers = [] }) => consumers);
    await db.transaction(
      (tx) =>
        pipeline(
          contents(
            tx,
            rebuilt.map(({ name }) => name),
            supervision,
          ),
          createGzip({ level: 3, chunkSize: 65_536 }),
          file.createWriteStream({ flush: true }),
        ).catch((error) => Promise.reject((failure = error))),
      { long: true, snapshot: true },
    );
    await rename(draft, path);
  } catch (error) {
    // Giving up a COPY closes its connection, so the rollback fails too, and would hide a full disk.
    throw failure ?? error;
  } finally {
    await rm(draft, { force: true });
  }
}

async function* contents(
  tx: Transaction,
  rebuiltConsumers: string[],
  supervision: Supervision,
): AsyncGenerator<string | Buffer> {
  using progress = startPhase(supervision, "Exporting");
  await tx.client.query("SET LOCAL TimeZone = 'UTC'; SET LOCAL DateStyle = 'ISO'; SET LOCAL bytea_output = 'hex'");
  const { timeZone } = (await tx.orm.core.Site.first())!;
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
    yield END_OF_ROWS;
  }
  yield `${END}\n`;
}
