import type { Writable } from "node:stream";
import { HotboardError } from "./errors.ts";
import { limits } from "./limits.ts";
import { sizeOf } from "./size-of.ts";

/** UTF-8 held one byte to a character, to be written as `latin1`. Strings join for free, and Buffers do not. */
export type Bytes = string;

const CHUNK_BYTES = 64 * 1024;
const scratch = Buffer.allocUnsafeSlow(3 * CHUNK_BYTES);

export function toBytes(text: string): Bytes {
  if (text.length > CHUNK_BYTES) return Buffer.from(text).toString("latin1");
  return scratch.toString("latin1", 0, scratch.write(text));
}

export const responseTooLarge = (most: number = limits.responseBytes): HotboardError =>
  new HotboardError("LIMIT_EXCEEDED", `A response may hold at most ${most / 2 ** 20} MiB. Ask for fewer rows.`);

/** Encodes long texts. Aliases repeat one for free, so the last few are remembered, and their copies share memory. */
export class LongTexts {
  static readonly FROM_LENGTH = 4096;
  readonly #recent: [text: string, json: Bytes][] = [];

  json(text: string): Bytes {
    const known = this.#recent.find(([other]) => other === text);
    if (known) return known[1];
    if (this.#recent.unshift([text, toBytes(JSON.stringify(text))]) > 4) this.#recent.pop();
    return this.#recent[0]![1];
  }
}

/** Gathers a response in chunks, which are copied only as each is sent. Throws once it is past the limit. */
export class ByteWriter {
  readonly #chunks: Bytes[] = [];
  #chunked = 0;
  #open: Bytes = "";
  #longTexts: LongTexts | undefined;

  get length(): number {
    return this.#chunked + this.#open.length;
  }

  write(bytes: Bytes): void {
    this.#open += bytes;
    if (this.#open.length < CHUNK_BYTES) return;
    this.#chunks.push(this.#open);
    this.#chunked += this.#open.length;
    this.#open = "";
    if (this.#chunked > limits.responseBytes) throw responseTooLarge();
  }

  writeJson(value: unknown): void {
    if (typeof value === "string" && value.length >= LongTexts.FROM_LENGTH) {
      this.write((this.#longTexts ??= new LongTexts()).json(value));
    } else if (sizeOf(value) < CHUNK_BYTES) {
      this.write(toBytes(JSON.stringify(value)));
    } else {
      const isList = Array.isArray(value);
      const entries = Object.entries(value as object).filter(([, item]) => item !== undefined);
      for (const [i, [key, item]] of entries.entries()) {
        this.write((i > 0 ? "," : isList ? "[" : "{") + (isList ? "" : toBytes(`${JSON.stringify(key)}:`)));
        this.writeJson(item);
      }
      this.write(isList ? "]" : "}");
    }
  }

  end(): Bytes[] {
    if (this.#open) this.#chunks.push(this.#open);
    return this.#chunks;
  }
}

/** Sends chunks as fast as they are read, and takes each out of the array, so that only one is ever copied out. */
export function sendBytes(stream: Writable, chunks: Bytes[]): void {
  while (chunks.length > 1) {
    if (!stream.write(chunks.shift(), "latin1")) return void stream.once("drain", () => sendBytes(stream, chunks));
  }
  stream.end(chunks.shift(), "latin1");
}
