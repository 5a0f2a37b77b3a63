export type ErrorCode =
  | "BAD_USER_INPUT"
  | "UNAUTHENTICATED"
  | "FORBIDDEN"
  | "NOT_FOUND"
  | "CONFLICT"
  | "LIMIT_EXCEEDED"
  | "RATE_LIMITED"
  | "UNAVAILABLE"
  | "INTERNAL_SERVER_ERROR";

export interface ErrorDetails {
  /** The one input at fault. */
  field?: string;
  retryAfterSeconds?: number;
}

/** A failure whose message is written for the caller. The text of any other error stays in the log. */
export class HotboardError extends Error {
  readonly extensions: { code: ErrorCode } & ErrorDetails;

  constructor(code: ErrorCode, message: string, details: ErrorDetails = {}, options?: ErrorOptions) {
    super(message, options);
    this.extensions = { code, ...details };
  }
}

export const badInput = (field: string, message: string): HotboardError =>
  new HotboardError("BAD_USER_INPUT", message, { field });

export const limitExceeded = (field: string, message: string): HotboardError =>
  new HotboardError("LIMIT_EXCEEDED", message, { field });

export const notFound = (field: string, what: string): HotboardError =>
  new HotboardError("NOT_FOUND", `There is no such ${what}.`, { field });

export const forbidden = (message: string): HotboardError => new HotboardError("FORBIDDEN", message);

export const conflict = (field: string, message: string): HotboardError =>
  new HotboardError("CONFLICT", message, { field });

export const unavailable = (message: string, cause?: unknown): HotboardError =>
  new HotboardError("UNAVAILABLE", message, {}, { cause });

/** A caller's text for use inside a message: escaped, and short however long it was. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40).toWellFormed()}…` : text);
}
