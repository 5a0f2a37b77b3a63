import { hash } from "node:crypto";
import { type Log, now } from "@hotboard/core";
import { FEED_REQUEST_ID } from "@hotboard/gateway";
import {
  ROOT_CONTEXT,
  type Span,
  type SpanContext,
  SpanKind,
  SpanStatusCode,
  trace,
  TraceFlags,
} from "@opentelemetry/api";
import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { Resource } from "@opentelemetry/resources";
import {
  BasicTracerProvider,
  BatchSpanProcessor,
  RandomIdGenerator,
  type SpanExporter,
  TraceIdRatioBasedSampler,
} from "@opentelemetry/sdk-trace-base";
import { codeOf, rootFieldsOf, type Sink } from "./sink.ts";

/** Also how long a collector that is down can delay a stop. */
const EXPORT_TIMEOUT_MS = 3000;
/** The other codes are the client's mistakes, and do not mark a span as failed. */
const FAULTS = new Set(["INTERNAL_SERVER_ERROR", "UNAVAILABLE", "BATCH_FAILED"]);

/**
 * A request's trace and span ids are a hash of its request id. That id already reaches every subgraph and job, so each
 * process finds the same parent, and samples the same traces, with no further context passed around.
 */
export function startTraces(endpoint: string, ratio: number, log: Log): Sink & AsyncDisposable {
  const random = new RandomIdGenerator();
  let dictated: SpanContext | undefined;
  // It is never registered globally, so no library's own spans are sent: Apollo's can hold a query's text.
  const provider = new BasicTracerProvider({
    resource: new Resource({ "service.name": process.env.OTEL_SERVICE_NAME || "hotboard" }),
    sampler: new TraceIdRatioBasedSampler(ratio),
    spanProcessors: [new BatchSpanProcessor(exporterTo(endpoint, log))],
    idGenerator: {
      generateTraceId: () => dictated?.traceId ?? random.generateTraceId(),
      generateSpanId: () => dictated?.spanId ?? random.generateSpanId(),
    },
  });
  const tracer = provider.getTracer("hotboard");

  return {
    request({ caller: { requestId }, operation, errors, startedAt }) {
      const name = operation
        ? `${operation.selection.definition.operation} ${rootFieldsOf(operation).toSorted()}`
        : "request";
      const attributes = { "hotboard.request_id": requestId };
      dictated = spanOfRequest(requestId);
      const span = tracer.startSpan(name, { kind: SpanKind.SERVER, startTime: startedAt, attributes });
      dictated = undefined;
      end(span, errors?.[0] && codeOf(errors[0]));
    },
    fetch({ subgraph, place, requestId, errors, startedAt }) {
      if (requestId === FEED_REQUEST_ID) return;
      const [verb, kind] = place === "remote" ? ["call", SpanKind.CLIENT] : ["subgraph", SpanKind.INTERNAL];
      const parent = trace.setSpanContext(ROOT_CONTEXT, spanOfRequest(requestId));
      const span = tracer.startSpan(`${verb} ${subgraph}`, { kind, startTime: startedAt }, parent);
      end(span, errors?.[0] && codeOf(errors[0]));
    },
    batch({ consumer, events, requestIds, failed, startedAt }) {
      const span = tracer.startSpan(`consume ${consumer}`, {
        kind: SpanKind.CONSUMER,
        startTime: startedAt,
        attributes: { "messaging.batch.message_count": events },
        links: requestIds.slice(0, 128).map((id) => ({ context: spanOfRequest(id) })),
      });
      end(span, failed ? "BATCH_FAILED" : undefined);
    },
    // The exporter has logged any failure.
    [Symbol.asyncDispose]: () => provider.shutdown().catch(() => {}),
  };
}

function spanOfRequest(requestId: string): SpanContext {
  const digest = hash("sha256", requestId);
  return { traceId: digest.slice(0, 32), spanId: digest.slice(32, 48), traceFlags: TraceFlags.SAMPLED };
}

function end(span: Span, code: string | undefined): void {
  if (code) span.setAttribute("error.type", code);
  if (code && FAULTS.has(code)) span.setStatus({ code: SpanStatusCode.ERROR });
  span.end(now());
}

/** The SDK drops spans silently, so this says when it starts to. */
function exporterTo(endpoint: string, log: Log): SpanExporter {
  const url = `${endpoint.replace(/\/$/, "")}/v1/traces`;
  const exporter = new OTLPTraceExporter({ url, timeoutMillis: EXPORT_TIMEOUT_MS });
  let failing = false;
  return {
    export: (spans, done) =>
      exporter.export(spans, (result) => {
        const failed = result.code !== 0;
        if (failed && !failing) log.warn({ err: result.error }, "the collector takes no traces; they are dropped");
        failing = failed;
        done(result);
      }),
    shutdown: () => exporter.shutdown(),
  };
}
