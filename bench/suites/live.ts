import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Audience } from "../load/audience.ts";
import { RANKED, Stage } from "../load/stage.ts";
import { Traffic } from "../load/traffic.ts";
import { millisecondsOf, percentile, printTable, verdict } from "../report.ts";
import type { Suite } from "../suite.ts";
import { startHotboard } from "../systems/index.ts";
import { megabytesOf, type Server, startServer } from "../systems/process.ts";
import { openReference } from "../systems/reference.ts";

const SUBSCRIBERS = 10_000;
const STEP = 500;
const PUSHES = 9;

const live: Suite = async (run) => {
  const site = await run.site();
  await using reference = await openReference(site);
  await using stage = await Stage.create(reference, site.layout, new Traffic(site.layout, run.random));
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
};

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

export default live;
