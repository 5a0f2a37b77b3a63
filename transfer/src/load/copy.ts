import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { Transaction } from "@hotboard/prisma";
import { from as copyFrom } from "pg-copy-streams";

export type Value = string | number | boolean | null | undefined;

const SPECIAL = /[\\\n\r\t]/g;
const ESCAPES: Record<string, string> = { "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t" };
const escape = (character: string): string => ESCAPES[character]!;

/** One row in the text format of `COPY`. */
export function copyLine(values: Value[]): string {
  let line = "";
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    line += (i > 0 ? "\t" : "") + (typeof value === "string" ? value.replace(SPECIAL, escape) : (value ?? "\\N"));
  }
  return `${line}\n`;
}

export async function copyInto(
  tx: Transaction,
  target: string,
  chunks: Iterable<string | Buffer> | AsyncIterable<string | Buffer>,
): Promise<void> {
  await pipeline(Readable.from(chunks), tx.client.query(copyFrom(`COPY ${target} FROM STDIN`)));
}
