import { now } from "@hotboard/core";
import type { Gateway, RequestReport } from "@hotboard/gateway";
import { codeOf, rootFieldsOf, type Sink } from "../sink.ts";
import type { Instruments, Sample } from "./instruments.ts";

type Operation = NonNullable<RequestReport["operation"]>;

/** What gateways and subgraphs answer. Every label is from the schema or the source, so no client can add a series. */
export function measureRequests(instruments: Instruments): Pick<Sink, "request" | "fetch" | "gateway"> {
  const requests = instruments.durations("request_seconds", "Requests, by kind of operation.", ["kind"]);
  const requestErrors = instruments.counter("request_errors_total", "Requests with errors, by the first.", ["code"]);
  const fields = instruments.durations("field_seconds", "Requests, under each root field that they select.", ["field"]);
  const fieldErrors = instruments.counter("field_errors_total", "Root fields with errors.", ["field", "code"]);
  const fetches = instruments.durations("subgraph_seconds", "Fetches from subgraphs.", ["subgraph", "place"]);
  const fetchErrors = instruments.counter("subgraph_errors_total", "Fetches with errors.", [
    "subgraph",
    "place",
    "code",
  ]);
  // A rate needs a sample from before the first failure.
  for (const code of ["INTERNAL_SERVER_ERROR", "UNAVAILABLE"]) requestErrors.inc({ code }, 0);

  const gateways: Gateway[] = [];
  measureGateways(instruments, gateways);

  const known = new WeakMap<Operation["selection"], { field: string }[]>();
  function labelsOf(operation: Operation): { field: string }[] {
    let labels = known.get(operation.selection);
    if (!labels) known.set(operation.selection, (labels = rootFieldsOf(operation).map((field) => ({ field }))));
    return labels;
  }

  function countFieldErrors({ selection }: Operation, errors: NonNullable<RequestReport["errors"]>): void {
    const codes = new Map<string, string>();
    for (const { key, definition } of selection.fields) {
      // An error without a path is about the whole request.
      const error = errors.find(({ path }) => !path || path[0] === key);
      if (error) codes.set(definition.name, codeOf(error));
    }
    for (const [field, code] of codes) fieldErrors.inc({ field, code });
  }

  return {
    request({ operation, errors, startedAt }) {
      const seconds = (now() - startedAt) / 1000;
      requests.observe({ kind: operation?.selection.definition.operation ?? "other" }, seconds);
      if (operation) for (const labels of labelsOf(operation)) fields.observe(labels, seconds);
      if (!errors?.[0]) return;
      requestErrors.inc({ code: codeOf(errors[0]) });
      if (operation) countFieldErrors(operation, errors);
    },
    fetch({ subgraph, place, errors, startedAt }) {
      fetches.observe({ subgraph, place }, (now() - startedAt) / 1000);
      if (errors?.[0]) fetchErrors.inc({ subgraph, place, code: codeOf(errors[0]) });
    },
    gateway: (gateway) => void gateways.push(gateway),
  };
}

function measureGateways(instruments: Instruments, gateways: Gateway[]): void {
  const each = (group: keyof ReturnType<Gateway["counts"]>) => (): Sample[] =>
    gateways.flatMap((gateway) => Object.entries(gateway.counts()[group]).map(([label, n]): Sample => [n, label]));
  instruments.reading(
    "response_cache_total",
    "Fragments of responses: hits, coalesced waits and fills.",
    ["result"],
    each("fragments"),
  );
  instruments.reading("shed_requests_total", "Requests refused for overload.", ["lane"], each("shed"));
  instruments.reading(
    "live",
    "Open sockets, their subscribers, and the feeds that these share.",
    ["kind"],
    each("live"),
  );
}
