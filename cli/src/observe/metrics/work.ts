import { now } from "@hotboard/core";
import type { Database } from "@hotboard/prisma";
import { type Backlog, readBacklog } from "@hotboard/workers";
import type { Domains } from "../../domains.ts";
import type { Sink } from "../sink.ts";
import type { Instruments, Sample } from "./instruments.ts";
import { probe } from "./probe.ts";

/** The outbox and the schedules. Every process reports the backlog, since it matters most when no worker is left. */
export function measureWork(
  instruments: Instruments,
  { db, domains }: { db: Database; domains: Domains },
): Pick<Sink, "batch" | "schedule"> {
  const names = domains.all.flatMap(({ consumers = [] }) => consumers.map(({ name }) => name));
  const backlog = probe(() => readBacklog(db, names));
  const each = (column: Exclude<keyof Backlog, "consumer">) => async (): Promise<Sample[]> =>
    ((await backlog()) ?? []).map((row) => [row[column], row.consumer]);
  const by = ["consumer"];
  instruments.reading("outbox_depth", "Events that wait.", by, each("waiting"));
  instruments.reading("outbox_oldest_seconds", "The age of the oldest event that waits.", by, each("oldestSeconds"));
  instruments.reading("outbox_retrying", "Events that failed and will be tried again.", by, each("retrying"));
  instruments.reading("outbox_set_aside", "Events that kept failing, and wait for an operator.", by, each("setAside"));

  const appended = instruments.counter("outbox_in_total", "Events that this process committed.", by);
  const handled = instruments.counter("outbox_out_total", "Events that this process handled.", by);
  const retries = instruments.counter("batch_retries_total", "Batches that failed, to be tried again.", by);
  const batches = instruments.durations("batch_seconds", "Batches of events.", by);
  const runs = instruments.counter("schedule_runs_total", "Runs of the domains' schedules.", ["schedule", "result"]);
  // A rate needs a sample from before the first event.
  for (const consumer of names) for (const counter of [appended, handled, retries]) counter.inc({ consumer }, 0);
  for (const { name } of domains.all.flatMap(({ schedules }) => schedules ?? [])) runs.labels(name, "failed").inc(0);

  db.onCommit(({ consumers }) => {
    for (const [consumer, events] of consumers) appended.inc({ consumer }, events);
  });

  return {
    batch({ consumer, events, failed, startedAt }) {
      batches.observe({ consumer }, (now() - startedAt) / 1000);
      if (failed) retries.inc({ consumer });
      else handled.inc({ consumer }, events);
    },
    schedule: (name, failed) => runs.labels(name, failed ? "failed" : "ok").inc(),
  };
}
