import { readFileSync, readlinkSync } from "node:fs";

/** A process that has ended counts as dead even if nobody has reaped it, as in a container without an init. */
export function isAlive(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** The Node processes that one has started. */
export function childrenOf(pid) {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean).map(Number);
  return children.filter((child) => isAlive(child) && readlinkSync(`/proc/${child}/exe`) === process.execPath);
}
