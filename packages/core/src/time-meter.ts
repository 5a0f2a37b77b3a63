import { AsyncLocalStorage } from "node:async_hooks";
import { promiseHooks } from "node:v8";
import { now } from "./read-scope.ts";

export interface Payer {
  charge(ms: number): void;
  /** For time that another server took, which may have been work or a stall. */
  chargeWait?(ms: number): void;
}

const payers = new AsyncLocalStorage<Payer>();
let hooked = false;

/**
 * Charges the time that `work` keeps the event loop busy, in every continuation too. Waiting is free, so a caller does
 * not pay for the others' load. What it starts inherits the payer, which should ignore charges once its job is done.
 */
export function metered<Result>(payer: Payer, work: () => Result): Result {
  if (!hooked) timeContinuations();
  if (payers.getStore() === payer) return work();
  const startedAt = now();
  try {
    return payers.run(payer, work);
  } finally {
    payer.charge(now() - startedAt);
  }
}

/** For work that is done elsewhere on the present caller's behalf, such as on another thread. */
export function chargeTime(ms: number): void {
  payers.getStore()?.charge(ms);
}

export function chargeWait(ms: number): void {
  payers.getStore()?.chargeWait?.(ms);
}

function timeContinuations(): void {
  hooked = true;
  let payer: Payer | undefined;
  let startedAt = 0;
  promiseHooks.createHook({
    before() {
      payer = payers.getStore();
      if (payer) startedAt = now();
    },
    after() {
      payer?.charge(now() - startedAt);
      payer = undefined;
    },
  });
}
