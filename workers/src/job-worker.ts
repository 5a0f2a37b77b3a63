import { isOutage, type Log } from "@hotboard/core";
import type { RedisServer } from "@hotboard/redis";
import { QUEUE, queuePrefix } from "./queue.ts";

export interface JobKind {
  name: string;
  run(): unknown;
}

export interface JobWorker {
  /** Takes jobs through a new BullMQ worker and new connections. Those in hand go on. */
  replace(): void;
  /** Takes no further job, and resolves when those in hand have ended. */
  stop(): Promise<void>;
}

/** Runs BullMQ's jobs by name. */
export async function startJobWorker(redis: RedisServer, kinds: JobKind[], log: Log): Promise<JobWorker> {
  // Slow to load, and most commands run no job.
  const { BackoffWorker } = await import("./backoff-worker.ts");
  const running = new Map<string, Promise<unknown>>();

  async function process({ name }: { name: string }): Promise<void> {
    // A job that outlasts its period does not pile up, so each kind takes one slot at most.
    if (running.has(name)) return;
    running.set(name, Promise.resolve(kinds.find((kind) => kind.name === name)?.run()));
    await running.get(name)!.finally(() => running.delete(name));
  }

  function open(): () => Promise<void> {
    const connection = redis.connect({ maxRetriesPerRequest: null });
    const worker = new BackoffWorker(QUEUE, process, {
      connection,
      prefix: queuePrefix(redis),
      concurrency: kinds.length + 1,
      lockDuration: 10_000,
      stalledInterval: 5000,
    });
    worker.on("failed", (job, err) => log[isOutage(err) ? "debug" : "error"]({ err, job: job?.name }, "a job failed"));
    worker.on("error", (err) => log.debug({ err }, "BullMQ could not use Redis"));
    // A graceful close would wait for Redis. A job that it never hears the end of runs again, which is safe.
    return () => worker.close(true).finally(() => connection.disconnect());
  }
  let close: (() => Promise<void>) | undefined = open();

  return {
    replace() {
      close?.().catch(() => {});
      close &&= open();
    },
    async stop() {
      const closing = close?.();
      close = undefined;
      await closing;
      await Promise.allSettled(running.values());
    },
  };
}
