import { setTimeout as sleep } from "node:timers/promises";
import { drain } from "@hotboard/workers";
import { type Cell, formatNumber, printTable, verdict } from "../report.ts";
import type { BenchSite } from "../site/open.ts";
import type { Run } from "../suite.ts";
import { startFloor, SYSTEMS } from "../systems/index.ts";
import { megabytesOf, resetPeakMemory, type Server } from "../systems/process.ts";
import { fetchText, type GraphqlRequest } from "./request.ts";
import { CONNECTIONS, type LoadResult, runWrk } from "./wrk.ts";

type SystemName = keyof typeof SYSTEMS | "Floor";

export interface Workload {
  name: string;
  /** Called for every load, so that no system finds another's rows warm. */
  draw(): Promise<GraphqlRequest[]> | GraphqlRequest[];
  /** Text that every correct response holds. */
  marker: string;
  /** Throws unless this is the right answer. It sees a sample, before each system is timed. */
  verify(request: GraphqlRequest, data: never): Promise<void> | void;
  /** The baselines to run, and how many times their throughput Hotboard should reach; null for no target. */
  targets: Partial<Record<SystemName, number | null>>;
  /** Starts just before the timed load. What it returns is called after, and gives further columns. */
  watch?(): Promise<(result: LoadResult) => Promise<Record<string, Cell>>>;
}

interface Measurement extends LoadResult {
  megabytes: number;
  more: Record<string, Cell>;
}

const SAMPLES = 10;
/** The first load of a process also compiles it. */
const FIRST_WARM_UP_SECONDS = 6;
const WARM_UP_SECONDS = 2;

/** Runs each system in turn, alone, on the same site, and prints the figures and their ratios. */
export async function compare(run: Run, site: BenchSite, all: Workload[]): Promise<void> {
  const workloads = all.filter(({ name }) => run.only?.test(name) ?? true);
  const results = new Map(workloads.map((workload) => [workload, new Map<SystemName, Measurement>()]));
  const responses = new Map<Workload, string>();
  const wants = (system: SystemName) => (workload: Workload) =>
    (run.systems?.test(system) ?? true) && (system === "Hotboard" || system in workload.targets);

  async function measure(system: SystemName, server: Server, workload: Workload, warmUpSeconds: number): Promise<void> {
    const load = { url: server.url, marker: workload.marker };
    await runWrk({ ...load, requests: await workload.draw(), seconds: warmUpSeconds });
    await settle(site);
    const requests = await workload.draw();
    resetPeakMemory(server.pids);
    const finish = await workload.watch?.();
    const result = await runWrk({ ...load, requests, seconds: run.seconds });
    const megabytes = megabytesOf(server.pids, "VmHWM");
    results.get(workload)!.set(system, { ...result, megabytes, more: (await finish?.(result)) ?? {} });
    console.log(`  ${system}, ${workload.name}: ${formatNumber(result.perSecond)}/s, ${result.errors} errors`);
    await settle(site);
  }

  for (const [system, start] of Object.entries(SYSTEMS) as [keyof typeof SYSTEMS, typeof SYSTEMS.Hotboard][]) {
    const chosen = workloads.filter(wants(system));
    if (chosen.length === 0) continue;
    await using server = await start(site.env);
    for (const [i, workload] of chosen.entries()) {
      for (const request of (await workload.draw()).slice(0, SAMPLES)) {
        const text = await fetchText(server.url, request);
        await workload.verify(request, JSON.parse(text).data as never);
        if (system === "Hotboard") responses.set(workload, text);
      }
      await measure(system, server, workload, i === 0 ? FIRST_WARM_UP_SECONDS : WARM_UP_SECONDS);
    }
  }
  for (const workload of workloads.filter(wants("Floor")).filter((each) => responses.has(each))) {
    await using server = await startFloor(responses.get(workload)!);
    await measure("Floor", server, workload, WARM_UP_SECONDS);
  }

  printTable(
    `${CONNECTIONS} connections for ${run.seconds} s`,
    [...results].flatMap(([workload, bySystem]) => rowsOf(workload, bySystem)),
  );
}

/** Lets requests that the load abandoned end, and clears their events, so that the next load does not pay for them. */
async function settle({ hotboard: { db, domains } }: BenchSite): Promise<void> {
  await sleep(500);
  for (const consumer of domains.all.flatMap(({ consumers }) => consumers ?? [])) await drain(db, consumer);
}

function rowsOf({ name, targets }: Workload, bySystem: Map<SystemName, Measurement>): Record<string, Cell>[] {
  const ours = bySystem.get("Hotboard");
  return [...bySystem].map(([system, { perSecond, p50, p95, p99, errors, megabytes, more }], i) => {
    const ratio = ours && system !== "Hotboard" ? ours.perSecond / perSecond : null;
    const target = targets[system];
    return {
      Work: i === 0 ? name : "",
      System: system,
      "Requests/s": perSecond,
      "p50 ms": p50,
      "p95 ms": p95,
      "p99 ms": p99,
      Errors: errors,
      "Peak MB": megabytes,
      "Hotboard is": ratio === null ? "" : target ? verdict(ratio, target) : `${formatNumber(ratio)}×`,
      ...more,
    };
  });
}
