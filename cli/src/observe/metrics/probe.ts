import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 2000;

/**
 * Asks a store something for a scrape, which matters most while that store fails or hangs: the answer is then
 * undefined. Callers share a question that is under way, so scrapes never pile work on a store.
 */
export function probe<Answer>(ask: () => Promise<Answer>): () => Promise<Answer | undefined> {
  let asking: Promise<Answer | undefined> | undefined;
  return () => {
    asking ??= ask()
      .catch(() => undefined)
      .finally(() => (asking = undefined));
    return Promise.race([asking, sleep(PATIENCE_MS, undefined, { ref: false })]);
  };
}
