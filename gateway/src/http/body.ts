import type { IncomingMessage } from "node:http";
import { HotboardError, limits } from "@hotboard/core";
import { overloaded } from "../gate.ts";
import { httpLimits } from "../limits.ts";
import { HttpError } from "./failure.ts";

/** A body up to this size is always let in, so that large ones cannot crowd out ordinary requests. */
const SMALL_BYTES = 16 * 1024;

const tooLarge = (): Error =>
  new HotboardError("LIMIT_EXCEEDED", `A request may hold at most ${limits.requestBytes} bytes.`);

const tooSlow = (): Error =>
  new HttpError(408, "LIMIT_EXCEEDED", `A request's body must arrive within ${httpLimits.graphqlBodyMs / 1000} s.`, {
    connection: "close",
  });

/** Reads request bodies within limits on their size, their time, and the memory that all of them hold together. */
export class Bodies {
  #buffered = 0;

  read(request: IncomingMessage): Promise<Buffer> {
    if (Number(request.headers["content-length"]) > limits.requestBytes) return Promise.reject(tooLarge());
    return new Promise((resolve, reject) => {
      let chunks: Buffer[] | undefined = [];
      let length = 0;
      const finish = (error?: Error): void => {
        if (!chunks) return;
        clearTimeout(timer);
        this.#buffered -= length;
        if (error) reject(error);
        else resolve(chunks.length === 1 ? chunks[0]! : Buffer.concat(chunks, length));
        // Whatever still arrives is dropped, which lets the client finish sending and read the refusal.
        chunks = undefined;
      };
      const timer = setTimeout(() => finish(tooSlow()), httpLimits.graphqlBodyMs);
      request.on("data", (chunk: Buffer) => {
        if (!chunks) return;
        chunks.push(chunk);
        length += chunk.length;
        this.#buffered += chunk.length;
        if (length > limits.requestBytes) finish(tooLarge());
        else if (length > SMALL_BYTES && this.#buffered > httpLimits.bufferedBytes) finish(overloaded());
      });
      request.on("end", finish);
      request.on("error", () => finish(new HotboardError("BAD_USER_INPUT", "The request was cut short.")));
    });
  }
}
