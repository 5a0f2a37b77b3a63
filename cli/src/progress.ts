import type { Progress } from "@hotboard/subgraph-kit";

const WIDTH = 30;

/** A bar at a terminal; elsewhere a line every few seconds, which suits a log. */
export function showProgress(label: string): Progress & Disposable {
  const { stderr } = process;
  const everyMs = stderr.isTTY ? 100 : 5000;
  let shownAt = stderr.isTTY ? -Infinity : performance.now();

  const update: Progress = (done, total) => {
    if (performance.now() - shownAt < everyMs) return;
    shownAt = performance.now();
    const share = total > 0 ? Math.min(1, done / total) : 1;
    const bar = "#".repeat(Math.round(share * WIDTH)).padEnd(WIDTH, "-");
    const line = `${label} [${bar}] ${Math.floor(share * 100)}%`;
    stderr.write(stderr.isTTY ? `\r\u001B[K${line}` : `${line}\n`);
  };
  return Object.assign(update, { [Symbol.dispose]: () => void (stderr.isTTY && stderr.write("\r\u001B[K")) });
}
