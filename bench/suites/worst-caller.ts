import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type DocumentNode, separateOperations, visit } from "graphql";
import { closedLoop } from "../load/drive.ts";
import { measure, type Usage } from "../load/measure.ts";
import { APP_DOCUMENTS, asBrowserSends, type Documents } from "../load/operations.ts";
import { MARKER, PageViews } from "../load/page-views.ts";
import type { LoadResult } from "../load/tally.ts";
import { type Cell, formatNumber, printTable } from "../report.ts";
import { openTemporarySite } from "../site/open.ts";
import type { Suite } from "../suite.ts";
import { startHotboard } from "../systems/index.ts";
import { megabytesOf, resetPeakMemory } from "../systems/process.ts";
import { atLeast, under } from "../targets.ts";
import { ABUSES } from "../worst-caller/abuses.ts";
import { tinyWebp } from "../worst-caller/inputs.ts";
import type { Account, Order } from "../worst-caller/main.ts";
import { prepareSite } from "../worst-caller/prepare.ts";

const ARTICLES = 20_000;
/** The caller is stopped if it adds this much, so that a server which has no bound does not take the machine down. */
const MOST_MEGABYTES = 1000;

/** A list of 2,000 boards on every page would be most of the readers' own cost, and hide the caller's. */
function withoutBoards(document: DocumentNode): DocumentNode {
  const pruned = visit(document, { Field: ({ name }) => (name.value === "boards" ? null : undefined) });
  return Object.values(separateOperations(pruned))[0]!;
}

/** Page views from many addresses, alone and beside one address that does its worst, under the default rate limits. */
const worstCaller: Suite = async (run) => {
  await using site = await openTemporarySite(Math.min(ARTICLES, run.articles));
  const holdings = await prepareSite(site);
  const documents = Object.entries(APP_DOCUMENTS).map(([name, document]) => [name, withoutBoards(document)]);
  const views = new PageViews(site, await asBrowserSends(Object.fromEntries(documents) as Documents), run.random);
  await using server = await startHotboard({ ...site.env, HOTBOARD_RATE_LIMITS: "on" });
  const { url, pids } = server;

  async function read(seconds: number, onStart?: () => void): Promise<LoadResult & Usage> {
    const draw = await views.begin();
    resetPeakMemory(pids);
    return measure(server, () => (onStart?.(), closedLoop({ url, marker: MARKER, draw, seconds })));
  }
  async function uploadAsReader(): Promise<Cell> {
    const headers = { authorization: `Bearer ${site.layout.token(1)}`, "content-type": "image/webp" };
    const startedAt = performance.now();
    const response = await fetch(`${url}/images`, {
      method: "POST",
      headers,
      body: tinyWebp(100),
      signal: AbortSignal.timeout(run.seconds * 1000),
    }).catch(() => null);
    return response?.ok ? performance.now() - startedAt : `failed (${response?.status ?? "no answer"})`;
  }

  using stack = new DisposableStack();
  const caller = stack.adopt(fork(join(import.meta.dirname, "../worst-caller/main.ts")), (child) => child.kill());
  await once(caller, "message");
  await closedLoop({ url, marker: MARKER, draw: await views.begin(), seconds: run.warmUpSeconds });
  // The first upload loads the encoder, which is no doing of the caller's.
  await uploadAsReader();
  const before = await read(run.seconds);

  const order: Order = { port: Number(new URL(url).port), abuses: Object.keys(ABUSES).filter(run.wants), holdings };
  let stopped: Promise<Account> | undefined;
  const stop = (): Promise<Account> =>
    (stopped ??= (caller.send("stop"), once(caller, "message")).then(([account]) => (caller.kill(), account)));
  stack.use(setInterval(() => megabytesOf(pids, "VmRSS") > before.megabytes + MOST_MEGABYTES && stop(), 100));
  const [beside, upload] = await Promise.all([
    read(2 * run.seconds, () => caller.send(order)),
    sleep(run.seconds * 1000).then(uploadAsReader),
  ]);
  if (stopped) run.fail(`The caller added over ${MOST_MEGABYTES} MB, and was stopped early.`);
  const { statuses, cpuShare } = await stop();
  const after = await read(run.seconds);

  function row(
    label: string,
    { perSecond, p50, p99, errors, megabytes, failure }: LoadResult & Usage,
  ): Record<string, Cell> {
    if (failure) run.fail(`Readers ${label}: ${failure.message}`);
    return {
      Readers: label,
      "Requests/s": perSecond,
      "p50 ms": p50,
      "p99 ms": p99,
      Errors: errors,
      "Peak MB": megabytes,
    };
  }
  printTable("Page views, under the default rate limits", [
    row("before", before),
    { ...row("beside the caller", beside), "A reader's upload, ms": upload },
    row("after", after),
  ]);
  printTable(
    `The caller's responses by HTTP status; it used ${formatNumber(100 * cpuShare)}% of a core`,
    Object.entries(statuses).map(([abuse, counts]) => ({
      Abuse: abuse,
      Responses: Object.entries(counts)
        .map(([status, count]) => `${count} × ${status}`)
        .join(", "),
    })),
  );
  // Caches go on filling through the run, so the better of the two is what the readers would have had.
  const share = (100 * beside.perSecond) / Math.max(before.perSecond, after.perSecond);
  run.note(atLeast("Readers' throughput beside the worst caller", share, 80, "%"));
  run.note(under("Memory that the worst caller adds", beside.megabytes - before.megabytes, 200, " MB"));
};

export default worstCaller;
