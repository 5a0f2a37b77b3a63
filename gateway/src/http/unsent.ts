import type { ServerResponse } from "node:http";
import { HotboardError } from "@hotboard/core";
import type { Budget } from "../budget/budget.ts";
import type { Budgets } from "../budget/budgets.ts";
import { budgetLimits } from "../limits.ts";

const LARGE_BYTES = 2 ** 20;

export const holdsTooMuch = (): HotboardError =>
  new HotboardError("RATE_LIMITED", "This address has too many bytes on their way. Try again when they have arrived.", {
    retryAfterSeconds: 1,
  });

/** Refuses a large answer that would cost its address one of the others that it has yet to read. */
export function requireRoom({ heldBytes, factor }: Budget, bytes: number): void {
  const isOver = heldBytes + bytes > budgetLimits.addressBytes * factor;
  if (isOver && bytes > LARGE_BYTES && heldBytes > LARGE_BYTES) throw holdsTooMuch();
}

/** Counts what the kernel has not taken of a response, and `unwritten` bytes more, until its client has read it all. */
export function holdUnsent(response: ServerResponse, unwritten: number, budgets: Budgets, budget: Budget): void {
  const bytes = unwritten + response.writableLength;
  const { socket } = response.req;
  if (bytes === 0 || socket.destroyed) return;
  const holding = budgets.hold(budget, () => socket.destroy());
  const release = (): void => {
    socket.off("close", release);
    holding[Symbol.dispose]();
  };
  // A response that waits behind another on its connection hears nothing when that closes.
  socket.setMaxListeners(0).once("close", release);
  response.once("finish", release);
  holding.resize(bytes);
}
