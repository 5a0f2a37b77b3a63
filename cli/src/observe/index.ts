import { now, publicError } from "@hotboard/core";
import type { Gateway, RequestReport } from "@hotboard/gateway";
import type { Schedule, Subgraph } from "@hotboard/subgraph-kit";
import type { BatchReport } from "@hotboard/workers";
import type { Domains } from "../domains.ts";
import type { Platform } from "../platform.ts";
import { logSink } from "./logs.ts";
import type { Place, Sink } from "./sink.ts";

/** Connects a process's parts to its logs, metrics and traces. */
export interface Observer {
  onRequest(report: RequestReport): void;
  onBatch(report: BatchReport): void;
  watchGateway(gateway: Gateway): void;
  watchSubgraph<Watched extends Subgraph>(subgraph: Watched, place: Place): Watched;
  watchSchedule(schedule: Schedule): Schedule;
}

/** The libraries for metrics and traces are loaded only if the settings ask for them. `stack` stops both. */
export async function startObserver(
  site: Platform & { domains: Domains },
  stack: AsyncDisposableStack,
): Promise<Observer> {
  const { settings, log } = site;
  const { metricsPort, otlpEndpoint } = settings;
  const sinks: Sink[] = [logSink(log)];
  if (metricsPort !== undefined) {
    const { startMetrics } = await import("./metrics/index.ts");
    sinks.push(await startMetrics(site, metricsPort, stack));
  }
  if (otlpEndpoint) {
    const { startTraces } = await import("./traces.ts");
    sinks.push(stack.use(startTraces(otlpEndpoint, settings.traceRatio, log)));
  }

  function timed(subgraph: string, place: Place, execute: Subgraph["execute"]): Subgraph["execute"] {
    return async (fetch, request) => {
      const startedAt = now();
      let errors;
      try {
        const result = await execute(fetch, request);
        errors = result.errors;
        return result;
      } catch (error) {
        const refusal = publicError(error, log);
        errors = [{ message: refusal.message, extensions: { ...refusal.extensions } }];
        throw refusal;
      } finally {
        for (const sink of sinks) sink.fetch?.({ subgraph, place, requestId: request.requestId, startedAt, errors });
      }
    };
  }

  return {
    onRequest(report) {
      for (const sink of sinks) sink.request(report);
    },
    onBatch(report) {
      for (const sink of sinks) sink.batch(report);
    },
    watchGateway(gateway) {
      for (const sink of sinks) sink.gateway?.(gateway);
    },
    watchSubgraph(subgraph, place) {
      if (!sinks.some(({ fetch }) => fetch)) return subgraph;
      return { ...subgraph, execute: timed(subgraph.name, place, subgraph.execute) };
    },
    watchSchedule: (schedule) => ({
      ...schedule,
      async run() {
        let failed = true;
        try {
          await schedule.run();
          failed = false;
        } finally {
          for (const sink of sinks) sink.schedule?.(schedule.name, failed);
        }
      },
    }),
  };
}
