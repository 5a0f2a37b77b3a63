import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Audience } from "../load/audience.ts";
import { RANKED, Stage } from "../load/stage.ts";
import { Traffic } from "../load/traffic.ts";
import { runWrk } from "../load/wrk.ts";
import { millisecondsOf, percentile, printTable, verdict } from "../report.ts";
import type { BenchSite } from "../site/open.ts";
import type { Run, Suite } from "../suite.ts";
import { startHotboard } from "../systems/index.ts";
import { megabytesOf, type Server, startServer } from "../systems/process.ts";

const SUBSCRIBERS = 10_000;
const STEP = 500;
const PUSHES = 9;

const live: Suite = async (run) => {
  const site = await run.site();
  const traffic = new Traffic(site.layout, run.random);
  const stage = await Stage.create(site, traffic);
  if (!run.only || run.only.test("subscribers")) await compareFanOut(site, stage);
  if (!run.only || run.only.test("like to push")) await likeToPush(run, site, stage, traffic);
};

async function compareFanOut(site: BenchSite, stage: Stage): Promise<void> {
  const stockScript = join(import.meta.dirname, "../systems/stock-subscriptions.ts");
  const ours = await fanOut(stage, () => startHotboard(site.env));
  const stock = await fanOut(stage, () =>
    startServer([stockScript], { ...site.env, SUBSCRIPTION: stage.subscription }),
  );
  const ratio = stock["Like to last push, ms"] / ours["Like to last push, ms"];
  printTable(`A ranking of ${RANKED} pushed to ${SUBSCRIBERS.toLocaleString("en")} subscribers (median of ${PUSHES})`, [
    { System: "Hotboard", ...ours, "Against stock": verdict(ratio, 3) },
    { System: "Stock graphql-ws", ...stock },
  ]);
}

async function fanOut(stage: Stage, start: () => Promise<Server>) {
  await using server = await start();
  using audience = new Audience(server.url, stage.subscription);
  // The first subscribers pay for code and query plans, which the rest share.
  await audience.add(STEP);
  await stage.timeLike(server.url, 0, audience, STEP);
  const before = megabytesOf(server.pids, "VmRSS");
  for (let joined = STEP; joined < SUBSCRIBERS; joined += STEP) await audience.add(STEP);
  const kilobytes = ((megabytesOf(server.pids, "VmRSS") - before) * 1024) / (SUBSCRIBERS - STEP);

  const samples: number[] = [];
  while (samples.length < PUSHES) {
    await sleep(500);
    samples.push(await stage.timeLike(server.url, 0, audience, SUBSCRIBERS));
  }
  audience[Symbol.dispose]();
  const reconnectMs = await millisecondsOf(() => audience.add(SUBSCRIBERS));
  return {
    "Like to last push, ms": percentile(samples, 0.5),
    "Resident KB per subscriber": kilobytes,
    "All reconnect at once, s": reconnectMs / 1000,
    "Failed connections": audience.retries,
  };
}

async function likeToPush({ seconds, random }: Run, site: BenchSite, stage: Stage, traffic: Traffic): Promise<void> {
  await using server = await startHotboard(site.env);
  using audience = new Audience(server.url, stage.subscription);
  await audience.add(1);
  const mixed = (length: number) => ({
    url: server.url,
    requests: Array.from({ length: 100_000 }, () => traffic.mixed()),
    marker: '"data":',
    seconds: length,
  });
  await runWrk(mixed(seconds));

  const samples: number[] = [];
  let loaded = true;
  const load = runWrk(mixed(2 * seconds)).finally(() => (loaded = false));
  const probes = Array.from({ length: RANKED }, async (_, rank) => {
    await sleep(1000);
    while (loaded) {
      samples.push(await stage.timeLike(server.url, rank, audience, 1));
      await sleep(random.below(250));
    }
  });
  const [{ perSecond }] = await Promise.all([load, ...probes]);
  const p99 = percentile(samples, 0.99);
  printTable("From a like's answer to the ranking's push, while the mixed load saturates the server", [
    {
      "Mixed requests/s": perSecond,
      Likes: samples.length,
      "p50 ms": percentile(samples, 0.5),
      "p99 ms": p99,
      Target: `${p99 < 500 ? "meets" : "MISSES"} 500 ms`,
    },
  ]);
}

export default live;
