import { HotboardError, unavailable } from "./errors.ts";
import type { Log } from "./log.ts";
import { isOutage } from "./outage.ts";

/** What a caller may be told about a failure. Stacks, SQL and addresses go to the log alone. */
export function publicError(error: unknown, log: Log): HotboardError {
  if (error instanceof HotboardError) return error;
  if (isOutage(error)) {
    log.debug({ err: error }, "a store is unavailable");
    return unavailable("This part of the site is unavailable. Try again shortly.");
  }
  log.error({ err: error }, "a request failed");
  return new HotboardError("INTERNAL_SERVER_ERROR", "Something went wrong on the server.");
}
