import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { Pool } from "undici";
import { bodyOf, type GraphqlRequest, headersOf } from "../load/request.ts";
import { PAGE_SIZE, Traffic } from "../load/traffic.ts";
import { runWrk } from "../load/wrk.ts";
import { type Cell, percentile, printTable } from "../report.ts";
import type { Suite } from "../suite.ts";
import { startHotboard } from "../systems/index.ts";
import { megabytesOf, resetPeakMemory } from "../systems/process.ts";

const OVERLOAD = 5;
const CLIENTS = 4000;
const PROBE_EVERY_MS = 20;
const PROBE_CONNECTIONS = 100;

/** The load tool gives one latency for all answers, so a sample is sent beside it and sorted by outcome. */
async function probe(pool: Pool, request: GraphqlRequest): Promise<{ accepted: boolean; ms: number }> {
  const startedAt = performance.now();
  const { headers, body } = await pool.request({
    method: "POST",
    path: "/graphql",
    headers: headersOf(request),
    body: bodyOf(request),
  });
  const { errors } = (await body.json()) as { errors?: { extensions: { code: string } }[] };
  if (errors) assert.deepEqual([errors[0]!.extensions.code, "retry-after" in headers], ["UNAVAILABLE", true]);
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
    // Opened beforehand, as a proxy's would be.
    const pool = new Pool(server.url, { connections: PROBE_CONNECTIONS, keepAliveTimeout: 60_000 });
    await Promise.all(Array.from({ length: PROBE_CONNECTIONS }, () => probe(pool, draw())));
    resetPeakMemory(server.pids);
    const requests = Array.from({ length: 100_000 }, draw);
    let loaded = true;
    const load = runWrk({ url: server.url, requests, marker: '"viewCount":', seconds: run.seconds, crowd });
    const ended = load.finally(() => (loaded = false));
    const probes: ReturnType<typeof probe>[] = [];
    for (await sleep(2000); loaded; await sleep(PROBE_EVERY_MS)) probes.push(probe(pool, draw()));
    const [{ perSecond, errors }, samples] = await Promise.all([ended, Promise.all(probes)]);
    await pool.close();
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
  // Half of the clients are taken to be waiting for an answer, or for their connection, at any moment.
  const flooded = await measure({ users: CLIENTS, thinkMs: (1000 * CLIENTS) / 2 / offered });
  printTable("Uncached board pages", [
    { Load: "64 connections", ...full },
    { Load: `${CLIENTS.toLocaleString("en")} clients`, ...flooded },
  ]);
};

export default overload;
