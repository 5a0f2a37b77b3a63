import { setTimeout as sleep } from "node:timers/promises";
import { readBacklog } from "@hotboard/workers";
import { Random } from "../../bench/random.ts";
import { runHotboard } from "../support/process.ts";
import { deploy } from "./deployment.ts";
import { createFaults, persist } from "./faults.ts";
import { compareWatcher, compareWithRecord } from "./verdict.ts";
import { startWatcher } from "./watcher.ts";
import { createWorkload } from "./workload.ts";

/** Faults overlap, as they do in life. */
const AT_ONCE = 2;
const RECOVER_WITHIN_MS = 45_000;

/** A deployment under a recorded workload. The seed fixes the faults and the writes, though not their timing. */
export async function openChaos({ seed, report = (_line) => {} }) {
  await using stack = new AsyncDisposableStack();
  /** What went wrong on the way, whatever the final state. */
  const findings = new Set();
  const history = [];
  const random = new Random(seed);
  const deployment = stack.use(await deploy(findings));
  const { hotboard, gateways, workers, env } = deployment;
  const workload = await createWorkload(deployment, seed, findings);
  const { faults, cure } = await createFaults(deployment, workload);
  const watchers = [];
  for (const gateway of gateways) watchers.push(stack.use(await startWatcher(gateway, workload.articles[0].id)));

  async function inject({ fault, draws, holdMs }) {
    const entry = { fault, from: performance.now(), to: Infinity };
    report(`${history.push(entry)}. ${fault.name}`);
    await fault.inject(draws, () => sleep(holdMs));
    // The disturbance lasts until a worker is there to flush views.
    void (async () => {
      while (!held.disposed && !workers.some(({ ready }) => ready)) await sleep(50);
      entry.to = performance.now();
    })();
  }

  /** Deals whole shuffled decks, so that every kind comes up before any comes twice. */
  function deal(kinds, count, longestMs) {
    const deck = [];
    return Array.from({ length: count }, () => {
      if (deck.length === 0) deck.push(...kinds);
      const [fault] = deck.splice(random.below(deck.length), 1);
      // Most are brief, and a few outlast the timeouts.
      const holdMs = random.below(10) === 0 ? longestMs : random.between(200, 2500);
      return { fault, holdMs, pauseMs: random.between(300, 2000), draws: new Random(random.below(2 ** 31)) };
    });
  }

  async function differences() {
    const backlog = await readBacklog(hotboard.db);
    if (backlog.length > 0) return { differences: [`the outbox is not drained: ${JSON.stringify(backlog)}`] };
    const results = await Promise.all(gateways.map(({ url }) => compareWithRecord(url, workload, history)));
    const pushes = watchers.flatMap((watcher) => compareWatcher(watcher, workload));
    return { ...results[0], differences: [...new Set(results.flatMap((result) => result.differences)), ...pushes] };
  }

  const held = stack.move();
  return {
    deployment,
    workload,
    faults,
    history,
    findings,
    [Symbol.asyncDispose]: () => held.disposeAsync(),

    /** Runs the workload through `count` faults of these kinds. */
    async storm(kinds, count, longestMs) {
      const plan = deal(kinds, count, longestMs).values();
      const calm = new AbortController();
      const lanes = Array.from({ length: AT_ONCE }, async () => {
        for (const step of plan) await sleep(step.pauseMs).then(() => inject(step));
      });
      await Promise.all([workload.run(calm.signal), Promise.all(lanes).finally(() => calm.abort())]);
    },

    /** Waits for the site to recover by itself, and returns whatever still differs from the record. */
    async verdict(withinMs = RECOVER_WITHIN_MS) {
      const startedAt = performance.now();
      const late = () => performance.now() - startedAt > withinMs;
      await deployment.ready();
      while (!late() && (await persist(() => readBacklog(hotboard.db))).some(({ waiting }) => waiting))
        await sleep(100);
      const mistreated = await cure();
      let result;
      do result = await differences().catch((error) => ({ differences: [`the API failed: ${error.message}`] }));
      while (result.differences.length > 0 && !late() && (await sleep(500, true)));
      const seconds = (performance.now() - startedAt) / 1000;

      const { code, stdout, stderr } = await runHotboard(["check"], env);
      const checked = code === 0 ? [] : [`hotboard check: ${stdout}${stderr}`];
      return { ...result, seconds, differences: [...mistreated, ...result.differences, ...checked] };
    },
  };
}
