import { isOutage, Pump } from "@hotboard/core";
import type { Database, Transaction } from "@hotboard/prisma";
import type { Consumer } from "@hotboard/subgraph-kit";
import type { WorkerDeps } from "./deps.ts";
import { drain } from "./drain.ts";
import { retryDueEvents } from "./failed-events.ts";

const REST_AFTER_FAILURE_MS = 1000;

export interface RunningConsumer {
  name: string;
  /** Returns at once. The drain runs apart from its caller, so a consumer that hangs holds up no other. */
  call(): void;
  /** Like `call`, and also retries its failed events. */
  sweep(): void;
  stop(): Promise<void>;
}

export function runConsumer(consumer: Consumer<Transaction>, { db, log, onBatch }: WorkerDeps): RunningConsumer {
  const { name } = consumer;
  const stopping = new AbortController();
  let sweeping = false;
  let failing = false;

  const pump = new Pump(async () => {
    const retrying = sweeping;
    sweeping = false;
    try {
      await drain(db, consumer, { signal: stopping.signal, log, onBatch });
      if (retrying && !stopping.signal.aborted) await retryDueEvents(db, consumer, log);
      if (failing) log.info({ consumer: name }, "a consumer has caught up");
      failing = false;
      return 0;
    } catch (err) {
      if (!failing && !stopping.signal.aborted) {
        log[isOutage(err) ? "warn" : "error"]({ err, consumer: name }, "a consumer is held up; its events wait");
      }
      failing = true;
      pump.call();
      return REST_AFTER_FAILURE_MS;
    }
  });

  return {
    name,
    call: () => pump.call(),
    sweep() {
      sweeping = true;
      pump.call();
    },
    stop() {
      stopping.abort();
      return pump.stop();
    },
  };
}

/** Finds the work that no job announced: a call was lost, a worker died, or a retry has come due. */
export async function sweepOutbox(db: Database, consumers: RunningConsumer[]): Promise<void> {
  const busy = await db.query<{ name: string }>(
    `SELECT name FROM unnest($1::text[]) name
     WHERE (SELECT min(id) FROM core.outbox WHERE consumer = name) IS NOT NULL
        OR (SELECT min(retry_at) FROM core.failed_event WHERE consumer = name) <= now()`,
    [consumers.map(({ name }) => name)],
  );
  for (const consumer of consumers) if (busy.some(({ name }) => name === consumer.name)) consumer.sweep();
}
