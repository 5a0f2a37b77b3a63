import { setTimeout as sleep } from "node:timers/promises";
import { Traffic } from "../load/traffic.ts";
import { type LoadResult, runWrk } from "../load/wrk.ts";
import { type Cell, formatNumber, printTable, verdict } from "../report.ts";
import type { Suite } from "../suite.ts";
import { SYSTEMS } from "../systems/index.ts";
import { megabytesOf, resetPeakMemory } from "../systems/process.ts";

const WAVES = 24;
const WAVE_USERS = 500;
const WAVE_EVERY_SECONDS = 2;
/** 12,000 users then ask 750 and 1,000 times a second. */
const THINK_MS = [16_000, 12_000];
const P95_MS = 19;
const RATE_THINK_MS = 1000;
/** Halving the gap this often, on a logarithmic scale, ends within 9% of the highest rate. */
const SEARCH = { low: 8, high: 2048, steps: 6 };

const columns = ({ perSecond, p50, p95, p99, errors }: LoadResult): Record<string, Cell> => ({
  "Requests/s": perSecond,
  "p50 ms": p50,
  "p95 ms": p95,
  "p99 ms": p99,
  Failed: errors,
});

/** The mix from people who pause between requests, each on a connection of their own. */
const ramp: Suite = async (run) => {
  const site = await run.site();
  const traffic = new Traffic(site.layout, run.random);
  const load = (url: string, seconds: number, crowd?: { users: number; thinkMs: number }): Promise<LoadResult> =>
    runWrk({
      url,
      seconds,
      crowd,
      marker: '"data":{"',
      requests: Array.from(
        { length: crowd ? Math.ceil(crowd.users * (2 + (1500 * seconds) / crowd.thinkMs)) : 80_000 },
        () => traffic.mixed(),
      ),
    });

  async function highestRate(url: string): Promise<LoadResult | undefined> {
    let { low, high } = SEARCH;
    let best: LoadResult | undefined;
    for (let step = 0; step < SEARCH.steps; step++) {
      const rate = Math.sqrt(low * high);
      const result = await load(url, run.seconds, {
        users: Math.round((rate * RATE_THINK_MS) / 1000),
        thinkMs: RATE_THINK_MS,
      });
      if (result.errors === 0 && result.p95 < P95_MS) [low, best] = [rate, result];
      else high = rate;
    }
    return best;
  }

  /** Each wave stays to the end, and the whole crowd is held for three loads' length. */
  function rampUp(url: string, thinkMs: number): Promise<LoadResult[]> {
    return Promise.all(
      Array.from({ length: WAVES }, async (_, wave) => {
        await sleep(wave * WAVE_EVERY_SECONDS * 1000);
        const seconds = (WAVES - 1 - wave) * WAVE_EVERY_SECONDS + 3 * run.seconds;
        return load(url, seconds, { users: WAVE_USERS, thinkMs });
      }),
    );
  }

  const best: Partial<Record<string, LoadResult>> = {};
  for (const system of ["Hotboard", "Stock"] as const) {
    if (run.systems && !run.systems.test(system)) continue;
    await using server = await SYSTEMS[system](site.env);
    await load(server.url, 10);
    if (run.only?.test("highest rate") ?? true) best[system] = await highestRate(server.url);
    if (system !== "Hotboard" || run.only?.test("users") === false) continue;
    const rows: Record<string, Cell>[] = [];
    for (const thinkMs of THINK_MS) {
      resetPeakMemory(server.pids);
      const waves = await rampUp(server.url, thinkMs);
      const { p50, p95, p99 } = waves.at(-1)!;
      rows.push({
        "Mean think time, s": thinkMs / 1000,
        Requests: waves.reduce((sum, { requests }) => sum + requests, 0),
        Failed: waves.reduce((sum, { errors }) => sum + errors, 0),
        "p50 ms": p50,
        "p95 ms": p95,
        "p99 ms": p99,
        "Peak MB": megabytesOf(server.pids, "VmHWM"),
      });
    }
    printTable(`A ramp to ${formatNumber(WAVES * WAVE_USERS)} users; the times are the last wave's`, rows);
  }

  printTable(
    `The highest rate held with p95 under ${P95_MS} ms and no failure`,
    Object.entries(best).map(([system, result]) => ({
      System: system,
      ...(result ? columns(result) : { "Requests/s": `under ${SEARCH.low}` }),
      "Hotboard is":
        system === "Stock" && result && best.Hotboard ? verdict(best.Hotboard.perSecond / result.perSecond, 10) : "",
    })),
  );
};

export default ramp;
