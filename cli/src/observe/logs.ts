import { type Log, now } from "@hotboard/core";
import { codeOf, rootFieldsOf, type Sink } from "./sink.ts";

/** Keeps a line under the 16 KiB at which Docker splits one, with ids as long as nginx's. */
const IDS_PER_LINE = 400;
/** These come by the thousand a second. */
const FLOODS = new Set(["like", "view"]);

/** A line for each mutation, and for each batch that handles a mutation's events. Reads are too many to log. */
export function logSink(log: Log): Sink {
  return {
    request({ caller: { requestId, viewer }, operation, errors, startedAt }) {
      if (!operation?.selection.mutates) return;
      const { buckets, fields } = operation.selection;
      const floods = buckets.reduce((sum, [bucket, count]) => sum + (FLOODS.has(bucket) ? count : 0), 0);
      const level = floods >= fields.length ? "debug" : "info";
      if (!log.isLevelEnabled(level)) return;
      const error = errors?.[0] && codeOf(errors[0]);
      log[level](
        { requestId, userId: viewer?.id, fields: rootFieldsOf(operation), error, ms: since(startedAt) },
        "mutation",
      );
    },
    batch({ consumer, events, requestIds, failed, startedAt }) {
      // The workers log a failure themselves, once they know which event is at fault.
      if (failed) return;
      const line = { consumer, events, ms: since(startedAt) };
      if (requestIds.length === 0) log.debug(line, "events handled");
      for (let start = 0; start < requestIds.length; start += IDS_PER_LINE) {
        log.info({ ...line, requestIds: requestIds.slice(start, start + IDS_PER_LINE) }, "events handled");
      }
    },
  };
}

const since = (startedAt: number): number => Math.round(now() - startedAt);
