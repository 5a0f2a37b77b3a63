import { AsyncLocalStorage } from "node:async_hooks";
import { now } from "./read-scope.ts";

export interface Payer {
  charge(ms: number): void;
  /** Only a payer whose statements are its own, and in nobody's batch, has this. A wait may have been work or a stall. */
  chargeWait?: ((ms: number) => void) | undefined;
}

const payers = new AsyncLocalStorage<Payer | undefined>();

/** Runs work in turns of the event loop that hold nothing else, and charges their time. Waiting between them is free. */
export function metered<Result>(payer: Payer, work: () => Result | Promise<Result>): Promise<Result> {
  return payers.run(payer, () => ownTurn()!.then(work));
}

/**
 * Await this after waiting for something that others wait for too. Node runs every continuation that an immediate sets
 * off before the next one, so all of that time is one payer's. Promise hooks could tell as much, but halve the speed.
 */
export function ownTurn(): Promise<void> | undefined {
  const payer = payers.getStore();
  if (!payer) return undefined;
  return new Promise((resolve) =>
    setImmediate(() => {
      const startedAt = now();
      resolve();
      queueMicrotask(() => process.nextTick(() => payer.charge(now() - startedAt)));
    }),
  );
}

/** For work that is done on the present caller's behalf outside its turns, such as on another thread. */
export function chargeTime(ms: number): void {
  payers.getStore()?.charge(ms);
}

/** Await this after a statement. */
export function chargeWait(ms: number): Promise<void> | undefined {
  const payer = payers.getStore();
  if (!payer?.chargeWait) return undefined;
  payer.chargeWait(ms);
  return ownTurn();
}
