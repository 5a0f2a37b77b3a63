import { Pump } from "@hotboard/core";
import type { WorkerDeps } from "./deps.ts";
import { drainJobName, openQueue } from "./queue.ts";

const CALL_EVERY_MS = 50;

/**
 * Runs in every process that writes: after a commit, it calls the workers to the events that the commit left.
 * No write waits for it, and the workers' sweep makes up for a call that is lost.
 */
export function startRelay({ db, redis, log }: Omit<WorkerDeps, "domains">): AsyncDisposable {
  const uncalled = new Set<string>();
  let queue: ReturnType<typeof openQueue> | undefined;

  const pump = new Pump(async () => {
    const jobs = [...uncalled].map(drainJobName).map((name) => ({
      name,
      data: {},
      // However long the workers are away, one job waits for each consumer.
      opts: { deduplication: { id: name, keepLastIfActive: true }, removeOnComplete: true, removeOnFail: true },
    }));
    uncalled.clear();
    try {
      await (await (queue ??= openQueue(redis))).addBulk(jobs);
    } catch (err) {
      log.debug({ err }, "could not call the workers");
    }
    return CALL_EVERY_MS;
  });

  const listener = db.onCommit(({ consumers }) => {
    for (const consumer of consumers.keys()) uncalled.add(consumer);
    if (consumers.size > 0) pump.call();
  });

  return {
    async [Symbol.asyncDispose]() {
      listener[Symbol.dispose]();
      void pump.stop();
      await (await queue)?.[Symbol.asyncDispose]();
    },
  };
}
