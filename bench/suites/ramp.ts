import { setTimeout as sleep } from "node:timers/promises";
import { closedLoop } from "../load/drive.ts";
import { APP_DOCUMENTS, asBrowserSends } from "../load/operations.ts";
import { MARKER, PageViews } from "../load/page-views.ts";
import { formatNumber, printTable } from "../report.ts";
import type { Suite } from "../suite.ts";
import { startHotboard } from "../systems/index.ts";
import { megabytesOf, resetPeakMemory } from "../systems/process.ts";

const WAVES = 24;
const WAVE_USERS = 500;
const WAVE_EVERY_SECONDS = 2;
/** 12,000 users then ask 1,000 times a second. */
const THINK_MS = 12_000;

/** Page views from people who pause between requests, each on a connection of their own. */
const ramp: Suite = async (run) => {
  const site = await run.site();
  const views = new PageViews(site, await asBrowserSends(APP_DOCUMENTS), run.random);
  await using server = await startHotboard(site.env);
  const load = { url: server.url, marker: MARKER, draw: await views.begin() };
  await closedLoop({ ...load, seconds: run.warmUpSeconds });

  resetPeakMemory(server.pids);
  // Each wave stays to the end, and the whole crowd is held for three loads' length.
  const waves = await Promise.all(
    Array.from({ length: WAVES }, async (_, wave) => {
      await sleep(wave * WAVE_EVERY_SECONDS * 1000);
      const seconds = (WAVES - 1 - wave) * WAVE_EVERY_SECONDS + 3 * run.seconds;
      return closedLoop({ ...load, seconds, connections: WAVE_USERS }, THINK_MS);
    }),
  );
  const { p50, p95, p99 } = waves.at(-1)!;
  printTable(`A ramp to ${formatNumber(WAVES * WAVE_USERS)} users; the times are the last wave's`, [
    {
      "Mean think time, s": THINK_MS / 1000,
      Requests: waves.reduce((sum, { requests }) => sum + requests, 0),
      Failed: waves.reduce((sum, { errors }) => sum + errors, 0),
      "p50 ms": p50,
      "p95 ms": p95,
      "p99 ms": p99,
      "Peak MB": megabytesOf(server.pids, "VmHWM"),
    },
  ]);
};

export default ramp;
