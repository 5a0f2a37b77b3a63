import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { Transaction } from "@hotboard/prisma";
import { from } from "pg-copy-streams";

const ROWS_PER_CHUNK = 500;

/** Loads lines of COPY text. The table's plain indexes are built afterwards, which is several times faster. */
export async function copyInto(
  tx: Transaction,
  table: string,
  columns: string,
  lines: Iterable<string>,
): Promise<void> {
  const indexes = await tx.query<{ name: string; definition: string }>(
    `SELECT indexrelid::regclass::text AS name, pg_get_indexdef(indexrelid) AS definition
     FROM pg_index WHERE indrelid = $1::regclass AND NOT indisunique`,
    [table],
  );
  for (const { name } of indexes) await tx.client.query(`DROP INDEX ${name}`);
  await pipeline(Readable.from(inChunks(lines)), tx.client.query(from(`COPY ${table} (${columns}) FROM STDIN`)));
  for (const { definition } of indexes) await tx.client.query(definition);
  await tx.client.query(`ANALYZE ${table}`);
}

function* inChunks(lines: Iterable<string>): Generator<string> {
  let chunk: string[] = [];
  for (const line of lines) {
    if (chunk.push(line) < ROWS_PER_CHUNK) continue;
    yield `${chunk.join("\n")}\n`;
    chunk = [];
  }
  if (chunk.length > 0) yield `${chunk.join("\n")}\n`;
}
