import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { fetchData } from "../load/request.ts";
import { type Cell, millisecondsOf, percentile, printTable } from "../report.ts";
import { vacuum } from "../site/generate.ts";
import type { Suite } from "../suite.ts";
import { HOTBOARD, megabytesOf, startServer } from "../systems/process.ts";

const PERIODS = ["TRENDING", "RISING", "WEEK", "MONTH", "ALL_TIME"];
const READ_EVERY_MS = 50;

type Env = Record<string, string>;

async function readRanking(url: string, period: string, first: number): Promise<unknown[]> {
  const query = `{ hotArticles(period: ${period}, first: ${first}) { points article { id } } }`;
  return (await fetchData<{ hotArticles: unknown[] }>(url, { query })).hotArticles;
}

/** Runs `hotboard rebuild` beside a gateway with no workers, so that the command does all of the work. */
async function measure(env: Env, domains: string[]): Promise<Record<string, Cell>> {
  await using server = await startServer([HOTBOARD, "serve", "gateway", "subgraphs"], env);
  const allTime = await readRanking(server.url, "ALL_TIME", 100);
  const startedAt = performance.now();
  const command = spawn(process.execPath, [HOTBOARD, "rebuild", ...domains], {
    env: { ...process.env, ...env },
    stdio: "inherit",
  });
  using _ = { [Symbol.dispose]: () => void command.kill() };
  const exited = once(command, "exit");
  const latencies: number[] = [];
  let megabytes = 0;

  for (let n = 0; command.exitCode === null && command.signalCode === null; n++) {
    // A process that has just ended has no figure.
    megabytes = await Promise.try(megabytesOf, [command.pid!], "VmHWM").catch(() => megabytes);
    // The page size keeps changing, so that no cache answers.
    const [period, first] = [PERIODS[n % PERIODS.length]!, 1 + (n % 97)];
    latencies.push(
      await millisecondsOf(async () => {
        const ranking = await readRanking(server.url, period, first);
        if (period === "ALL_TIME") assert.deepEqual(ranking, allTime.slice(0, first));
        if (period === "TRENDING") assert.equal(ranking.length, first);
      }),
    );
    await sleep(READ_EVERY_MS);
  }
  assert.deepEqual(await exited, [0, null]);
  return {
    Seconds: (performance.now() - startedAt) / 1000,
    "Peak MB": megabytes,
    "Rankings read meanwhile": latencies.length,
    "p50 ms": percentile(latencies, 0.5),
    "p99 ms": percentile(latencies, 0.99),
  };
}

const rebuild: Suite = async (run) => {
  const { env, hotboard } = await run.site();
  const ranking = hotboard.domains.all.find(({ name }) => name === "ranking")!;
  const allButSearch = hotboard.domains.all.flatMap(({ name }) => (name === "search" ? [] : name));
  const rows: Record<string, Cell>[] = [];
  if (run.wants("rewritten")) {
    const halfLife = { ...env, HOTBOARD_HOT_HALF_LIFE: "24h" };
    rows.push({ Rebuild: "Rankings, every score rewritten", ...(await measure(halfLife, ["ranking"])) });
    // Back to the default, which the other suites expect.
    await ranking.rebuild!(() => {});
    await vacuum(hotboard);
  }
  if (run.wants("intact")) {
    rows.push({ Rebuild: "All but search, on an intact site", ...(await measure(env, allButSearch)) });
  }

  await hotboard.redis.client.del("{ranking}");
  rows.push({
    Rebuild: "Rankings into an emptied Redis",
    Seconds: (await millisecondsOf(ranking.refillRedis!)) / 1000,
  });
  let differences: string[] = [];
  const checkMs = await millisecondsOf(async () => (differences = await ranking.check!()));
  assert.deepEqual(differences, []);
  rows.push({ Rebuild: "The check of every score that follows", Seconds: checkMs / 1000 });
  printTable(`hotboard rebuild, on ${run.articles.toLocaleString("en")} articles`, rows);
};

export default rebuild;
