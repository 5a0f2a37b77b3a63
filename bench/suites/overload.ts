import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { bodyOf, type GraphqlRequest, headersOf } from "../load/request.ts";
import { PAGE_SIZE, Traffic } from "../load/traffic.ts";
import { runWrk } from "../load/wrk.ts";
import { type Cell, percentile, printTable } from "../report.ts";
import type { Suite } from "../suite.ts";
import { startHotboard } from "../systems/index.ts";
import { megabytesOf, resetPeakMemory } from "../systems/process.ts";

const OVERLOAD = 5;
const CLIENTS = 8000;
const PROBE_EVERY_MS = 20;

/** The load tool gives one latency for all answers, so a sample is sent beside it and sorted by outcome. */
async function probe(url: string, request: GraphqlRequest): Promise<{ accepted: boolean; ms: number }> {
  const startedAt = performance.now();
  const response = await fetch(`${url}/graphql`, {
    method: "POST",
    headers: headersOf(request),
    body: bodyOf(request),
  });
  const { errors } = (await response.json()) as { errors?: { extensions: { code: string } }[] };
  if (errors)
    assert.deepEqual([errors[0]!.extensions.code, response.headers.has("retry-after")], ["UNAVAILABLE", true]);
  return { accepted: !errors, ms: performance.now() - startedAt };
}

/** Uncached board pages, at the rate that the server can answer and then at five times that. */
const overload: Suite = async (run) => {
  const { layout, env } = await run.site();
  const traffic = new Traffic(layout, run.random);
  const draw = (): GraphqlRequest =>
    traffic.boardPage(null, run.random.between(1, Math.floor(layout.articles / PAGE_SIZE)));
  await using server = await startHotboard(env);

  async function measure(crowd?: { users: number; thinkMs: number }): Promise<Record<string, Cell>> {
    resetPeakMemory(server.pids);
    const requests = Array.from({ length: 100_000 }, draw);
    let loaded = true;
    const load = runWrk({ url: server.url, requests, marker: '"viewCount":', seconds: run.seconds, crowd });
    const ended = load.finally(() => (loaded = false));
    const probes: ReturnType<typeof probe>[] = [];
    for (await sleep(2000); loaded; await sleep(PROBE_EVERY_MS)) probes.push(probe(server.url, draw()));
    const [{ perSecond, errors }, samples] = await Promise.all([ended, Promise.all(probes)]);
    const msOf = (wanted: boolean, share: number): Cell =>
      percentile(
        samples.flatMap(({ accepted, ms }) => (accepted === wanted ? ms : [])),
        share,
      ) ?? "";
    return {
      "Answered/s": perSecond,
      "Refused/s": errors / run.seconds,
      "Answered, p50 ms": msOf(true, 0.5),
      "Answered, p99 ms": msOf(true, 0.99),
      "Refused, p50 ms": msOf(false, 0.5),
      "Peak MB": megabytesOf(server.pids, "VmHWM"),
    };
  }

  await measure();
  const full = await measure();
  const offered = OVERLOAD * Number(full["Answered/s"]);
  const flooded = await measure({ users: CLIENTS, thinkMs: (1000 * CLIENTS) / offered });
  printTable("Uncached board pages", [
    { Load: "64 connections", ...full },
    { Load: `${CLIENTS.toLocaleString("en")} clients who want ${OVERLOAD} times that`, ...flooded },
  ]);
};

export default overload;
