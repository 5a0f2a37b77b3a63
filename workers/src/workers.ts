import { Pump } from "@hotboard/core";
import { pruneChanges, pruneIdempotencyKeys } from "@hotboard/prisma";
import type { Schedule } from "@hotboard/subgraph-kit";
import { runConsumer, sweepOutbox } from "./consumers.ts";
import type { WorkerDeps } from "./deps.ts";
import { handEdits } from "./hand-edits.ts";
import { startJobWorker } from "./job-worker.ts";
import { drainJobName, openQueue } from "./queue.ts";
import { createRefiller } from "./refill.ts";
import { repairSchedules } from "./schedules.ts";

const SWEEP_EVERY_MS = 2000;
const WATCH_EVERY_MS = 1000;
const STOP_GRACE_MS = 3000;

/** Drains the outbox into the domains' consumers and runs their schedules. It waits for neither Redis nor a refill. */
export async function startWorkers(deps: WorkerDeps): Promise<AsyncDisposable> {
  const { db, redis, domains, log } = deps;
  const consumers = [handEdits, ...domains.flatMap((domain) => domain.consumers ?? [])].map((each) =>
    runConsumer(each, deps),
  );
  const sweep = (): Promise<void> => sweepOutbox(db, consumers);
  const schedules: Schedule[] = [
    { name: "sweep-outbox", everyMs: SWEEP_EVERY_MS, run: sweep },
    { name: "prune-changes", everyMs: 60_000, run: () => pruneChanges(db) },
    { name: "prune-idempotency-keys", everyMs: 60_000, run: () => pruneIdempotencyKeys(db) },
    ...domains.flatMap((domain) => domain.schedules ?? []),
  ];
  const drains = consumers.map(({ name, call }) => ({ name: drainJobName(name), run: call }));
  const queue = await openQueue(redis);
  const worker = await startJobWorker(redis, [...drains, ...schedules], log);
  const refiller = createRefiller(deps);

  // The one timer that lives outside Redis, since it is what notices that Redis has failed.
  const watchdog = new Pump(async () => {
    try {
      await refiller.check();
      // After a failover, BullMQ's worker can wait on the old master for good.
      if (await repairSchedules(queue, schedules)) worker.replace();
    } catch (err) {
      log.debug({ err }, "no job can come through Redis; sweeping the outbox without it");
      await sweep().catch(() => {});
    }
    watchdog.call();
    return WATCH_EVERY_MS;
  });
  watchdog.call();

  return {
    async [Symbol.asyncDispose]() {
      void watchdog.stop();
      // Work that outlasts the grace is cut off when the stores close, and the next worker does it again.
      const graceOver = Promise.withResolvers<void>();
      const timer = setTimeout(graceOver.resolve, STOP_GRACE_MS);
      await Promise.race([Promise.all([worker, refiller, ...consumers].map((part) => part.stop())), graceOver.promise]);
      clearTimeout(timer);
      await queue[Symbol.asyncDispose]();
    },
  };
}
