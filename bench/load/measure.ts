import { setTimeout as sleep } from "node:timers/promises";
import { drain } from "@hotboard/workers";
import type { BenchSite } from "../site/open.ts";
import { cpuMicroseconds, megabytesOf, type Server } from "../systems/process.ts";
import type { LoadResult } from "./tally.ts";

export interface Usage {
  /** The peak since `resetPeakMemory`. */
  megabytes: number;
  /** The server's CPU time for each request, without PostgreSQL's and Redis's. */
  serverMicroseconds: number;
}

/** A timed load, and what it cost the server. Under `--profile`, Hotboard also saves a CPU profile of it. */
export async function measure<Result extends LoadResult>(
  { pids, profiled }: Server,
  load: () => Promise<Result>,
): Promise<Result & Usage> {
  async function toggleProfile(): Promise<void> {
    if (!profiled) return;
    for (const pid of pids) process.kill(pid, "SIGUSR2");
    // Starting a profile, or saving one, holds the server up for a moment.
    await sleep(1000);
  }
  await toggleProfile();
  const before = cpuMicroseconds(pids);
  const result = await load();
  const usage = {
    megabytes: megabytesOf(pids, "VmHWM"),
    serverMicroseconds: (cpuMicroseconds(pids) - before) / result.requests,
  };
  await toggleProfile();
  return { ...result, ...usage };
}

/** Clears the events that a load has left, so that the next load does not pay for them. */
export async function settle({ hotboard: { db, domains } }: BenchSite): Promise<void> {
  await sleep(500);
  for (const consumer of domains.all.flatMap(({ consumers }) => consumers ?? [])) await drain(db, consumer);
}
