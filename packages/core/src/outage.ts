import { HotboardError } from "./errors.ts";

// Socket errors and a full disk; then PostgreSQL's classes for connections (08), resources (53), shutdown and timeouts (57),
// and its codes for an I/O error, a lock timeout, a deadlock that outlasted its retries, an idle transaction and a demoted primary.
const OUTAGE_CODE =
  /^(E(CONN\w+|PIPE|TIMEDOUT|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN|NOSPC|DQUOT)|(08|53|57)\w{3}|58030|55P03|40P01|25P03|25006)$/;

// Neither pg nor ioredis gives these a code.
const OUTAGE_MESSAGE = new RegExp(
  [
    "Connection terminated",
    "Query read timeout",
    "timeout exceeded when trying to connect",
    "is not queryable",
    "^connect ENOENT",
    // PostgreSQL calls some failures to write internal errors.
    "^could not .*(No space left on device|Dis[ck] quota exceeded)$",
    "Stream isn't writeable",
    "Command timed out",
    "Command aborted due to connection close",
    "Connection is closed",
    "max retries per request",
    "Cluster isn't ready",
    "Too many Cluster redirections",
    "All sentinels are unreachable",
    "\\bOOM command not allowed",
    "^(LOADING|READONLY|MISCONF|BUSY|CLUSTERDOWN|MASTERDOWN|TRYAGAIN|UNBLOCKED|NOREPLICAS)\\b",
  ].join("|"),
);

/** True when a server that Hotboard depends on is down, slow or full, so the same call may succeed later. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  if (error instanceof HotboardError) return error.extensions.code === "UNAVAILABLE";
  const code = "code" in error ? String(error.code) : "";
  return OUTAGE_CODE.test(code) || OUTAGE_MESSAGE.test(error.message) || isOutage(error.cause);
}
