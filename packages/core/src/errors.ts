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

/** The rules that a person can run into, so that a client can explain each in its own words. See docs/api.md. */
export const REASONS = [
  "BLANK",
  "TOO_SHORT",
  "TOO_LONG",
  "INVALID_CHARACTER",
  "NOT_ONE_LINE",
  "NAME_TAKEN",
  "NAME_RESERVED",
  "WRONG_PASSWORD",
  "WRONG_CLAIM_CODE",
  "SIGN_UP_CLOSED",
  "BANNED",
  "ROLE_REQUIRED",
  "NOT_AUTHOR",
  "ADMIN_PROTECTED",
  "LAST_ADMIN",
  "SLUG_TAKEN",
  "SLUG_INVALID",
  "ARTICLE_COUNT_CHANGED",
  "TOO_MANY_PINNED",
  "ARTICLE_LOCKED",
  "REPLY_TOO_DEEP",
  "EDITED_ELSEWHERE",
  "ALREADY_POSTED",
  "UPLOADS_CLOSED",
  "UPLOAD_INTERRUPTED",
  "IMAGE_UNREADABLE",
  "IMAGE_TOO_LARGE",
  "IMAGE_TOO_MANY_PIXELS",
  "IMAGE_TOO_COMPLEX",
  "TOO_MANY_IMAGES",
] as const;

export interface Rule {
  reason?: (typeof REASONS)[number];
  min?: number;
  max?: number;
  /** For ALREADY_POSTED: what the first request made. */
  id?: string;
}

export interface ErrorDetails extends Rule {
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

export const badInput = (field: string, message: string, rule?: Rule): HotboardError =>
  new HotboardError("BAD_USER_INPUT", message, { field, ...rule });

export const limitExceeded = (field: string, message: string, rule?: Rule): HotboardError =>
  new HotboardError("LIMIT_EXCEEDED", message, { field, ...rule });

export const notFound = (field: string, what: string): HotboardError =>
  new HotboardError("NOT_FOUND", `There is no such ${what}.`, { field });

export const forbidden = (message: string, rule?: Rule): HotboardError => new HotboardError("FORBIDDEN", message, rule);

export const conflict = (field: string, message: string, rule?: Rule): HotboardError =>
  new HotboardError("CONFLICT", message, { field, ...rule });

export const unavailable = (message: string, cause?: unknown): HotboardError =>
  new HotboardError("UNAVAILABLE", message, {}, { cause });

/** A caller's text for use inside a message: escaped, and short however long it was. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40).toWellFormed()}…` : text);
}
