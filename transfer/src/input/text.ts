import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
// Node's own TextDecoder knows only the EUC-KR part of CP949, and misreads the other syllables without an error.
import { TextDecoder } from "@exodus/bytes/encoding.js";
import { quote } from "@hotboard/core";
import type { Progress } from "@hotboard/subgraph-kit";
import { FileFault } from "../entries.ts";

export interface TextFile {
  path: string;
  encoding?: string | undefined;
  progress?: Progress | undefined;
}

/** Windows's names for encodings that the Encoding Standard lists under others. */
const LABELS: Record<string, string> = {
  cp949: "euc-kr",
  ms949: "euc-kr",
  uhc: "euc-kr",
  cp932: "shift_jis",
  cp936: "gbk",
  cp950: "big5",
};

export async function sizeOf(path: string): Promise<number> {
  const stats = await stat(path).catch((error: NodeJS.ErrnoException) => {
    throw new FileFault(error.code === "ENOENT" ? `There is no file ${path}.` : `Cannot read ${path}: ${error.code}.`);
  });
  if (!stats.isFile()) throw new FileFault(`${path} is not a regular file.`);
  return stats.size;
}

export async function* readBytes({ path, progress }: TextFile, gzipped = /\.gz$/i.test(path)): AsyncGenerator<Buffer> {
  const size = await sizeOf(path);
  const file = createReadStream(path);
  const bytes: Readable = gzipped ? pipeline(file, createGunzip({ chunkSize: 65_536 }), () => {}) : file;
  try {
    for await (const chunk of bytes) {
      progress?.(file.bytesRead, size);
      yield chunk;
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (typeof code !== "string") throw error;
    throw new FileFault(
      code.startsWith("Z_")
        ? `${basename(path)} is truncated, damaged or not a gzip file: ${message}.`
        : `Cannot read ${path}: ${code}.`,
    );
  }
}

/** A file's text, piece by piece. Bytes that the encoding does not allow are an error, never a replacement. */
export async function* readText(file: TextFile): AsyncGenerator<string> {
  const { encoding = "utf-8" } = file;
  const decoder = createDecoder(encoding);
  const decode = (bytes?: Buffer): string => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      const name = basename(file.path);
      throw new FileFault(
        bytes
          ? `${name} is not ${encoding} text. Name its encoding with --encoding, such as cp949, utf-16le or windows-1252; a workbook or an archive must first be saved or unpacked as text.`
          : `${name} is truncated, or needs another --encoding: it ends inside a ${encoding} character.`,
      );
    }
  };
  for await (const bytes of readBytes(file)) yield decode(bytes);
  yield decode();
}

function createDecoder(encoding: string): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(LABELS[encoding.toLowerCase()] ?? encoding, { fatal: true });
  } catch {
    throw new FileFault(
      `--encoding: ${quote(encoding)} is not an encoding; try utf-8, cp949, utf-16le or windows-1252.`,
    );
  }
}
