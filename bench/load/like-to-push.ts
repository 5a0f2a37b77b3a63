import { setTimeout as sleep } from "node:timers/promises";
import { percentile, printTable } from "../report.ts";
import type { Run } from "../suite.ts";
import { under } from "../targets.ts";
import { Audience } from "./audience.ts";
import { closedLoop, type Load } from "./drive.ts";
import { RANKED, type Stage } from "./stage.ts";

/** Times likes on the stage from their answer to the push of its ranking, while a load saturates the server. */
export async function likeToPush(run: Run, stage: Stage, load: Load): Promise<void> {
  using audience = new Audience(load.url, stage.subscription);
  await audience.add(1);
  const samples: number[] = [];
  let loaded = true;
  const loading = closedLoop(load).finally(() => (loaded = false));
  const probes = Array.from({ length: RANKED }, async (_, rank) => {
    for (await sleep(1000); loaded; await sleep(run.random.below(250))) {
      samples.push(await stage.timeLike(load.url, rank, audience, 1));
    }
  });
  const [{ perSecond, failure }] = await Promise.all([loading, ...probes]);
  if (failure) run.fail(`Like to push: ${failure.message}`);
  const p99 = percentile(samples, 0.99);
  printTable("From a like's answer to the ranking's push, while page views saturate the server", [
    { "Requests/s": perSecond, Likes: samples.length, "p50 ms": percentile(samples, 0.5), "p99 ms": p99 },
  ]);
  run.note(under("Like to push under full load, p99", p99, 250, " ms"));
}
