import { type Cell, formatNumber, printTable, verdict } from "../report.ts";
import type { BenchSite } from "../site/open.ts";
import type { Run } from "../suite.ts";
import { STALENESS, startFloor, type SystemName, SYSTEMS } from "../systems/index.ts";
import { resetPeakMemory, type Server } from "../systems/process.ts";
import { closedLoop, CONNECTIONS, type Draw } from "./drive.ts";
import { measure, settle, type Usage } from "./measure.ts";
import { record, type Recording } from "./recording.ts";
import type { LoadResult } from "./tally.ts";

export interface Workload {
  name: string;
  /** Called for every load. */
  begin(): Promise<Draw> | Draw;
  /** Text that every correct response holds. */
  marker: string;
  /** Throws unless a sample of the answers is right. It runs after each system's timed load. */
  verify(url: string, draw: Draw): Promise<void>;
  /** The baselines to run, and how many times their throughput Hotboard should reach; null for no target. */
  targets: Partial<Record<SystemName, number | null>>;
  /** It takes the run's whole warm-up, to fill caches. */
  longWarmUp?: boolean;
  /** Starts just before the timed load. What it returns is called after, and gives further columns. */
  watch?(system: SystemName): Promise<(result: LoadResult) => Promise<Record<string, Cell>>>;
  /** Further measurements of Hotboard, while this workload has it warm. */
  whileWarm?(server: Server, result: LoadResult): Promise<void>;
}

type Measurement = LoadResult & Usage & { more?: Record<string, Cell> };
type BySystem = Partial<Record<SystemName, Measurement>>;

/** The first load of a process also compiles it. */
const FIRST_WARM_UP_SECONDS = 6;
const WARM_UP_SECONDS = 2;

/** A column for workloads that read. */
export const watchStaleness: Workload["watch"] = async (system) => async () => ({ "May be stale": STALENESS[system] });

/** Runs each system in turn, alone, on the same site. Prints the figures, and gives them by the workload's name. */
export async function compare(run: Run, site: BenchSite, workloads: Workload[]): Promise<Record<string, BySystem>> {
  const results = Object.fromEntries(workloads.map(({ name }): [string, BySystem] => [name, {}]));
  const recordings = new Map<Workload, Recording>();
  const wants = (system: SystemName, { targets }: Workload): boolean =>
    run.wantsSystem(system) && (system === "Hotboard" || system in targets);

  async function time(system: SystemName, server: Server, workload: Workload, warmUp: number): Promise<Measurement> {
    const load = { url: server.url, marker: workload.marker };
    resetPeakMemory(server.pids);
    await closedLoop({ ...load, draw: await workload.begin(), seconds: Math.min(warmUp, run.warmUpSeconds) });
    await settle(site);
    const draw = await workload.begin();
    const finish = await workload.watch?.(system);
    const result = await measure(server, () => closedLoop({ ...load, draw, seconds: run.seconds }));
    console.log(`  ${system}, ${workload.name}: ${formatNumber(result.perSecond)}/s, ${result.errors} errors`);
    results[workload.name]![system] = { ...result, more: await finish?.(result) };
    if (result.failure) run.fail(`${system}, ${workload.name}: ${result.failure.message}`);
    await settle(site);
    return result;
  }

  for (const system of Object.keys(SYSTEMS) as (keyof typeof SYSTEMS)[]) {
    const chosen = workloads.filter((workload) => wants(system, workload));
    if (chosen.length === 0) continue;
    await using server = await SYSTEMS[system](site.env);
    for (const [i, workload] of chosen.entries()) {
      const warmUp = workload.longWarmUp ? Infinity : i === 0 ? FIRST_WARM_UP_SECONDS : WARM_UP_SECONDS;
      const result = await time(system, server, workload, warmUp);
      await workload
        .verify(server.url, await workload.begin())
        .catch((error: Error) => run.fail(`${system}, ${workload.name}: ${error.message}`));
      if (system !== "Hotboard") continue;
      if (wants("Floor", workload)) recordings.set(workload, await record(server.url, await workload.begin()));
      await workload.whileWarm?.(server, result);
    }
  }
  for (const [workload, { answers, draw }] of recordings) {
    await using server = await startFloor(answers);
    await time("Floor", server, { ...workload, begin: () => draw, watch: undefined }, WARM_UP_SECONDS);
  }

  printTable(
    `${CONNECTIONS} connections for ${run.seconds} s`,
    workloads.flatMap((workload) => rowsOf(workload, results[workload.name]!)),
  );
  return results;
}

function rowsOf({ name, targets }: Workload, bySystem: BySystem): Record<string, Cell>[] {
  const ours = bySystem.Hotboard;
  return Object.entries(bySystem).map(([system, result], i) => {
    const ratio = ours && system !== "Hotboard" ? ours.perSecond / result.perSecond : null;
    const target = targets[system as SystemName];
    return {
      Work: i === 0 ? name : "",
      System: system,
      "Requests/s": result.perSecond,
      "p50 ms": result.p50,
      "p95 ms": result.p95,
      "p99 ms": result.p99,
      Errors: result.errors,
      "Peak MB": result.megabytes,
      "Server µs": result.serverMicroseconds,
      "Load µs": result.microseconds,
      "Hotboard is": ratio === null ? "" : target ? verdict(ratio, target) : `${formatNumber(ratio)}×`,
      ...result.more,
    };
  });
}
