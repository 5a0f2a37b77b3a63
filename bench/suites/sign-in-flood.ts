import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { closedLoop, cycle } from "../load/drive.ts";
import { fetchData, type GraphqlRequest } from "../load/request.ts";
import { Traffic } from "../load/traffic.ts";
import { type Cell, printTable } from "../report.ts";
import type { Suite } from "../suite.ts";
import { startHotboard } from "../systems/index.ts";

const GUESSERS = 64;

/** Reads alone, then beside callers who send one wrong password after another with the rate limits lifted. */
const signInFlood: Suite = async (run) => {
  const site = await run.site();
  const traffic = new Traffic(site.layout, run.random);
  await using server = await startHotboard(site.env);
  const requests = Array.from({ length: 20_000 }, (_, i) => traffic.boardPage(i % 2 ? traffic.anyUser() : null, 1));
  const read = (seconds: number) =>
    closedLoop({ url: server.url, draw: cycle(requests), marker: '"totalCount":', seconds });

  let flooding = true;
  let checked = 0;
  async function guessOnAndOn(): Promise<void> {
    const query = 'mutation ($name: String!) { signIn(name: $name, password: "a wrong guess") { token } }';
    while (flooding) {
      const guess: GraphqlRequest = { query, variables: { name: site.layout.userName(traffic.anyUser()) } };
      await assert.rejects(fetchData(server.url, guess), /The name or the password is wrong/);
      if (flooding) checked++;
    }
  }

  await read(Math.min(6, run.warmUpSeconds));
  const alone = await read(run.seconds);
  const guessers = Array.from({ length: GUESSERS }, guessOnAndOn);
  await sleep(500);
  checked = 0;
  const flooded = await read(run.seconds);
  flooding = false;
  await Promise.all(guessers);

  const row = (
    label: string,
    { perSecond, p50, p99, errors }: typeof alone,
    passwords: number,
  ): Record<string, Cell> => ({
    "Board pages": label,
    "Requests/s": perSecond,
    "p50 ms": p50,
    "p99 ms": p99,
    Errors: errors,
    "Passwords checked/s": passwords / run.seconds,
  });
  printTable("Reads during a sign-in flood", [
    row("alone", alone, 0),
    row(`beside ${GUESSERS} guessers`, flooded, checked),
  ]);
};

export default signInFlood;
