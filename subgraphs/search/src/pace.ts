import { setImmediate } from "node:timers/promises";

const SLICE_MS = 8;

/** Long work awaits the returned function between steps, so that a gateway in the same process keeps answering. */
export function pacer(): () => Promise<void> | undefined {
  let since = performance.now();
  return () => {
    if (performance.now() - since < SLICE_MS) return undefined;
    return setImmediate().then(() => void (since = performance.now()));
  };
}
