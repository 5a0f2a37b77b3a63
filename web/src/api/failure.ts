import { CombinedGraphQLErrors, ServerError } from "@apollo/client";

export interface Failure {
  /** One of the API's codes, or NETWORK or TIMEOUT when no answer came. */
  code: string;
  field?: string;
  reason?: string;
  min?: number;
  max?: number;
  id?: string;
  retryAfterSeconds?: number;
}

/** Reads whatever a request threw as the API's first error. */
export function failureOf(error: unknown): Failure {
  const [first] = errorsIn(error);
  if (first) return { code: "INTERNAL_SERVER_ERROR", ...first.extensions };
  if (ServerError.is(error)) return { code: "UNAVAILABLE" };
  return { code: (error as Error | undefined)?.name === "TimeoutError" ? "TIMEOUT" : "NETWORK" };
}

function errorsIn(error: unknown): CombinedGraphQLErrors["errors"] {
  if (CombinedGraphQLErrors.is(error)) return error.errors;
  if (!ServerError.is(error)) return [];
  try {
    return JSON.parse(error.bodyText).errors ?? [];
  } catch {
    // A proxy's own error page.
    return [];
  }
}

/** Whether a root field is null because it failed, rather than because there is no such thing. */
export function fieldFailed(error: unknown, field: string): boolean {
  return CombinedGraphQLErrors.is(error) && error.errors.some(({ path }) => !path || path[0] === field);
}
