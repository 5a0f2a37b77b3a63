import type { Log } from "@hotboard/core";
import type { Database, Transaction } from "@hotboard/prisma";
import type { RedisServer } from "@hotboard/redis";
import type { Domain } from "@hotboard/subgraph-kit";
import { Queue, Worker } from "bullmq";
import { drain } from "./drain.ts";

export { drain };

export interface WorkerDeps {
  db: Database;
  redis: RedisServer;
  domains: Domain<Transaction>[];
  log: Log;
}

/** Runs in every process that writes: after a commit, it calls the workers to the events that the commit left. */
export function startRelay(_deps: Omit<WorkerDeps, "domains">): AsyncDisposable {
  return { async [Symbol.asyncDispose]() {} };
}

export async function startWorkers({ db, redis, domains, log }: WorkerDeps): Promise<AsyncDisposable> {
  const jobs = domains.flatMap(({ consumers = [], schedules = [] }) => [
    ...consumers.map((consumer) => ({ name: `drain-${consumer.name}`, everyMs: 200, run: () => drain(db, consumer) })),
    ...schedules,
  ]);
  const options = { connection: redis.connect({ maxRetriesPerRequest: null }), prefix: `${redis.prefix}{jobs}` };
  const queue = new Queue("jobs", options);
  const worker = new Worker("jobs", async (job) => jobs.find(({ name }) => name === job.name)?.run(), {
    ...options,
    concurrency: 4,
  });
  worker.on("failed", (job, err) => log.error({ err, job: job?.name }, "a job failed"));
  for (const domain of domains) await domain.refillRedis?.();
  for (const { name, everyMs } of jobs) {
    await queue.upsertJobScheduler(
      name,
      { every: everyMs },
      { name, opts: { removeOnComplete: true, removeOnFail: 100 } },
    );
  }
  return {
    async [Symbol.asyncDispose]() {
      await worker.close();
      await queue.close();
    },
  };
}
