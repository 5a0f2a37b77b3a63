import type { OutgoingHttpHeaders, ServerResponse } from "node:http";
import { type ErrorCode, HotboardError, type Log, publicError } from "@hotboard/core";
import { Refusal } from "../engine.ts";

export const JSON_TYPE = "application/json; charset=utf-8";
export const GRAPHQL_RESPONSE_TYPE = "application/graphql-response+json; charset=utf-8";

const STATUS: Record<ErrorCode, number> = {
  BAD_USER_INPUT: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  LIMIT_EXCEEDED: 413,
  RATE_LIMITED: 429,
  INTERNAL_SERVER_ERROR: 500,
  UNAVAILABLE: 503,
};

/** A bad request for which HTTP has a more exact status than its code's. */
export class HttpError extends HotboardError {
  readonly status: number;
  readonly headers: OutgoingHttpHeaders;

  constructor(status: number, code: ErrorCode, message: string, headers: OutgoingHttpHeaders = {}) {
    super(code, message);
    this.status = status;
    this.headers = headers;
  }
}

export interface FailureContext {
  requestId: string;
  contentType: string;
  log: Log;
}

/** Answers a request that was not executed, in the shape of a GraphQL response. Returns the errors. */
export function sendFailure(response: ServerResponse, error: unknown, context: FailureContext): Refusal["errors"] {
  const { status, headers, errors } = describe(error, context);
  if (response.headersSent) {
    response.destroy();
    return errors;
  }
  const body = JSON.stringify({ errors });
  response.writeHead(status, {
    ...headers,
    "content-type": context.contentType,
    "content-length": Buffer.byteLength(body),
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
    "x-request-id": context.requestId,
  });
  response.end(body);
  return errors;
}

function describe(
  error: unknown,
  { requestId, contentType, log }: FailureContext,
): { status: number; headers: OutgoingHttpHeaders; errors: Refusal["errors"] } {
  // GraphQL over HTTP wants 200 for a well-formed request in the older media type, however bad its operation.
  if (error instanceof Refusal) {
    // An unknown hash is a step of Apollo's protocol and no failure, so it has 200, as from Apollo Server.
    const isOk = contentType === JSON_TYPE || error.errors[0]?.extensions?.code === "PERSISTED_QUERY_NOT_FOUND";
    return { status: isOk ? 200 : 400, headers: {}, errors: error.errors };
  }
  const { message, extensions } = error instanceof HotboardError ? error : publicError(error, log.child({ requestId }));
  const errors = [{ message, extensions: { ...extensions } }];
  if (error instanceof HttpError) return { status: error.status, headers: error.headers, errors };
  const { code, retryAfterSeconds = code === "UNAVAILABLE" ? 1 : undefined } = extensions;
  const headers = {
    ...(retryAfterSeconds && { "retry-after": String(retryAfterSeconds) }),
    ...(code === "UNAUTHENTICATED" && { "www-authenticate": "Bearer" }),
  };
  return { status: STATUS[code], headers, errors };
}
