import { closedLoop, CONNECTIONS, openLoop } from "../load/drive.ts";
import { measure, type Usage } from "../load/measure.ts";
import type { LoadResult } from "../load/tally.ts";
import { Traffic } from "../load/traffic.ts";
import { type Cell, formatNumber, printTable } from "../report.ts";
import type { Suite } from "../suite.ts";
import { startHotboard } from "../systems/index.ts";
import { resetPeakMemory } from "../systems/process.ts";
import { under } from "../targets.ts";

const OVERLOAD = 5;
const CLIENTS = 4000;

/** Uncached board pages, at the rate that the server can answer and then at five times that. */
const overload: Suite = async (run) => {
  const { layout, env } = await run.site();
  const traffic = new Traffic(layout, run.random);
  await using server = await startHotboard(env);
  const load = { url: server.url, draw: () => traffic.anyBoardPage(), marker: '"viewCount":', seconds: run.seconds };

  await closedLoop({ ...load, seconds: Math.min(run.seconds, run.warmUpSeconds) });
  resetPeakMemory(server.pids);
  const full = await measure(server, () => closedLoop(load));
  const offered = OVERLOAD * full.perSecond;
  const flooded = await measure(server, () => openLoop({ ...load, connections: CLIENTS }, offered));

  function row(label: string, result: LoadResult & Usage): Record<string, Cell> {
    if (result.failure) run.fail(`Overload, ${label}: ${result.failure.message}`);
    return {
      Load: label,
      "Sent/s": result.requests / run.seconds,
      "Answered/s": result.perSecond,
      "Refused/s": result.refusals / run.seconds,
      "Answered, p50 ms": result.p50,
      "Answered, p99 ms": result.p99,
      "Refused, p50 ms": result.refusalP50,
      "Peak MB": result.megabytes,
    };
  }
  printTable("Uncached board pages", [
    row(`${CONNECTIONS} connections`, full),
    row(`${formatNumber(offered)} arrivals a second`, flooded),
  ]);
  run.note(under(`Overload at ${OVERLOAD}× capacity, p99 of what is accepted`, flooded.p99, 250, " ms"));
};

export default overload;
