import type { IncomingMessage } from "node:http";
import { HotboardError, limits } from "@hotboard/core";
import type { Budget } from "../budget/budget.ts";
import type { Budgets } from "../budget/budgets.ts";
import type { Holding } from "../budget/holding.ts";
import { budgetLimits, httpLimits } from "../limits.ts";
import { HttpError } from "./failure.ts";
import { holdsTooMuch } from "./unsent.ts";

const SMALL_BYTES = 16 * 1024;

const tooLarge = (): Error =>
  new HotboardError("LIMIT_EXCEEDED", `A request may hold at most ${limits.requestBytes} bytes.`);

const tooSlow = (): Error =>
  new HttpError(408, "LIMIT_EXCEEDED", `A request's body must arrive within ${httpLimits.graphqlBodyMs / 1000} s.`, {
    connection: "close",
  });

/**
 * Drops the rest of a refused request, which lets its client finish sending and read the refusal. The address pays for
 * those bytes, and one that cannot loses the connection.
 */
export function discardBody(request: IncomingMessage, budget: Budget): void {
  if (request.complete) return;
  request.on("data", ({ length }: Buffer) => {
    budget.charge(length / budgetLimits.bytesPerMs);
    if (length > SMALL_BYTES && budget.overdrawn) request.socket.destroy();
  });
}

/** Reads a request's body within limits on its size, its time, and the memory that its address holds. */
export function readBody(request: IncomingMessage, budgets: Budgets, budget: Budget): Promise<Buffer> {
  const expected = Number(request.headers["content-length"]);
  if (expected > limits.requestBytes) return Promise.reject(tooLarge());
  // Most bodies arrive with their headers, and need no timer and no listener.
  if (expected > 0 && request.readableLength === expected) return Promise.resolve(request.read());
  return new Promise((resolve, reject) => {
    let chunks: Buffer[] | undefined = [];
    let length = 0;
    let holding: Holding | undefined;
    const finish = (error?: Error): void => {
      if (!chunks) return;
      clearTimeout(timer);
      holding?.[Symbol.dispose]();
      if (error) reject(error);
      else resolve(chunks.length === 1 ? chunks[0]! : Buffer.concat(chunks, length));
      chunks = undefined;
    };
    const timer = setTimeout(() => finish(tooSlow()), httpLimits.graphqlBodyMs);
    request.on("data", (chunk: Buffer) => {
      if (!chunks) return;
      chunks.push(chunk);
      length += chunk.length;
      if (length > limits.requestBytes) finish(tooLarge());
      else if (length === expected) finish();
      else (holding ??= budgets.hold(budget, () => finish(holdsTooMuch()))).resize(length);
    });
    request.on("end", finish);
    request.on("error", () => finish(new HotboardError("BAD_USER_INPUT", "The request was cut short.")));
  });
}
