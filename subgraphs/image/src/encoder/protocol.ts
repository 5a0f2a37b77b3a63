/**
 * What the server and its encoder process say to each other. An upload's bytes go in by standard input and a picture's
 * come back by standard output, since a message would be copied several times.
 */
import type { Readable } from "node:stream";
import type { Rule } from "@hotboard/core";

export interface Job {
  length: number;
  mostPixels: number;
  mostBytes: number;
}

export interface Picture {
  format: string;
  bytes: Buffer;
  width: number;
  height: number;
}

export interface Report {
  /** Processor time so far. The first job also pays for starting the process. */
  spentMs: number;
  picture?: Omit<Picture, "bytes"> & { length: number };
  refusal?: Pick<Refusal, "code" | "message" | "rule">;
  /** The process is still busy or holds too much memory, and must be ended. */
  isLast?: boolean;
}

/** Stands for a HotboardError, whose package would add a third to the encoder's memory. */
export class Refusal extends Error {
  readonly code: "BAD_USER_INPUT" | "LIMIT_EXCEEDED";
  readonly rule: Rule;

  constructor(code: Refusal["code"], message: string, rule: Rule) {
    super(message);
    this.code = code;
    this.rule = rule;
  }
}

export const tooCostly = (message: string, rule: Rule = { reason: "IMAGE_TOO_COMPLEX" }): Refusal =>
  new Refusal("LIMIT_EXCEEDED", message, rule);

const WHOLE_IMAGE = "The request's body must be the bytes of a whole JPEG, PNG, GIF, WebP, HEIC or AVIF image.";

export const unreadable = (message = WHOLE_IMAGE): Refusal =>
  new Refusal("BAD_USER_INPUT", message, { reason: "IMAGE_UNREADABLE" });

/** Reads all that the other side has to send for now. */
export async function readBytes(stream: Readable, length: number): Promise<Buffer> {
  const bytes = Buffer.allocUnsafeSlow(length);
  if (length === 0) return bytes;
  let filled = 0;
  for await (const chunk of stream.iterator({ destroyOnReturn: false })) {
    filled += chunk.copy(bytes, filled);
    if (filled === length) return bytes;
  }
  throw new Error(`The pipe closed after ${filled} of ${length} bytes.`);
}
