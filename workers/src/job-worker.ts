import { isOutage, type Log } from "@hotboard/core";
import type { RedisServer } from "@hotboard/redis";
import { QUEUE, queuePrefix } from "./queue.ts";

const PAUSE_AFTER_ERROR_MS = 500;

export interface JobKind {
  name: string;
  run(): unknown;
}

/** Runs BullMQ's jobs by name. `stop` takes no further job, and resolves when those in hand have ended. */
export async function startJobWorker(
  redis: RedisServer,
  kinds: JobKind[],
  log: Log,
): Promise<{ stop(): Promise<void> }> {
  const { Worker } = await import("bullmq");
  const running = new Map<string, Promise<unknown>>();

  async function process({ name }: { name: string }): Promise<void> {
    // A job that outlasts its period does not pile up, so each kind takes one slot at most.
    if (running.has(name)) return;
    running.set(name, Promise.resolve(kinds.find((kind) => kind.name === name)?.run()));
    await running.get(name)!.finally(() => running.delete(name));
  }

  const connection = redis.connect({ maxRetriesPerRequest: null });
  const worker = new Worker(QUEUE, process, {
    connection,
    prefix: queuePrefix(redis),
    concurrency: kinds.length + 1,
    lockDuration: 10_000,
    stalledInterval: 5000,
    runRetryDelay: PAUSE_AFTER_ERROR_MS,
  });
  worker.on("failed", (job, err) => log[isOutage(err) ? "debug" : "error"]({ err, job: job?.name }, "a job failed"));
  worker.on("error", (err) => log.debug({ err }, "BullMQ could not use Redis"));

  return {
    async stop() {
      // A graceful close would wait for Redis. A job that it never hears the end of runs again, which is safe.
      await worker.close(true);
      connection.disconnect();
      await Promise.allSettled(running.values());
    },
  };
}
