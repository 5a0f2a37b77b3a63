import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { Transaction } from "@hotboard/prisma";
import { from as copyFrom } from "pg-copy-streams";

export type Value = string | number | boolean | null | undefined;

function escape(text: string): string {
  if (!/[\\\n\r\t]/.test(text)) return text;
  return text.replaceAll("\\", "\\\\").replaceAll("\n", "\\n").replaceAll("\r", "\\r").replaceAll("\t", "\\t");
}

/** One row in the text format of `COPY`. */
export function copyLine(values: Value[]): string {
  return `${values.map((value) => (typeof value === "string" ? escape(value) : (value ?? "\\N"))).join("\t")}\n`;
}

export async function copyInto(
  tx: Transaction,
  target: string,
  chunks: Iterable<string | Buffer> | AsyncIterable<string | Buffer>,
): Promise<void> {
  await pipeline(Readable.from(chunks), tx.client.query(copyFrom(`COPY ${target} FROM STDIN`)));
}
