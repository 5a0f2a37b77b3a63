// The worst caller, in a process of its own so that its CPU time can be told from the readers'.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { ABUSES, type Holdings } from "./abuses.ts";
import { Caller } from "./caller.ts";

export interface Order {
  port: number;
  abuses: string[];
  holdings: Holdings;
}

export interface Account {
  /** By abuse, how many responses had each HTTP status. */
  statuses: Record<string, Record<string, number>>;
  /** Of one core. */
  cpuShare: number;
}

const HEAD_START_MS = 500;

process.on("disconnect", () => process.exit());
process.send!("ready");
const [{ port, abuses, holdings }] = (await once(process, "message")) as [Order];
const [startedAt, cpuBefore] = [performance.now(), process.cpuUsage()];
const statuses: Account["statuses"] = {};

for (const name of abuses) {
  const { lanes, everyMs, first, act } = ABUSES[name]!;
  const caller = new Caller(port);
  statuses[name] = caller.statuses;
  let calls = 0;
  async function repeat(): Promise<never> {
    if (!first) await sleep(HEAD_START_MS);
    for (;;) {
      await act(caller, calls++, holdings);
      await sleep(everyMs);
    }
  }
  for (let lane = 0; lane < lanes; lane++) void repeat();
}

await once(process, "message");
const { user, system } = process.cpuUsage(cpuBefore);
process.send!({ statuses, cpuShare: (user + system) / 1000 / (performance.now() - startedAt) } satisfies Account);
