import { readFileSync } from "node:fs";

/** A process that has ended counts as dead even if nobody has reaped it, as in a container without an init. */
export function isAlive(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
