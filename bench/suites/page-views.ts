import { compare, watchStaleness, type Workload } from "../load/compare.ts";
import type { Load } from "../load/drive.ts";
import { highestRate, P95_MS } from "../load/highest-rate.ts";
import { likeToPush } from "../load/like-to-push.ts";
import { APP_DOCUMENTS, asBrowserSends, type Documents, OTHER_DOCUMENTS } from "../load/operations.ts";
import { MARKER, PageViews } from "../load/page-views.ts";
import { Stage } from "../load/stage.ts";
import type { LoadResult } from "../load/tally.ts";
import { Traffic } from "../load/traffic.ts";
import { verifyAgainst } from "../load/verify.ts";
import { formatNumber, printTable } from "../report.ts";
import type { Suite } from "../suite.ts";
import type { Server } from "../systems/process.ts";
import { openReference } from "../systems/reference.ts";
import { atLeast, under } from "../targets.ts";

const APP = "Page views";
const OTHER = "Other operations";

/** What browsers send as people read a site: through the web app, and through another client. */
const pageViews: Suite = async (run) => {
  const site = await run.site();
  await using reference = await openReference(site);
  const [wantsRate, wantsPush] = [run.wants("Highest rate"), run.wants("Like to push")];
  let steady: LoadResult | undefined;

  async function workload(name: string, documents: Documents): Promise<Workload> {
    const views = new PageViews(site, await asBrowserSends(documents), run.random);
    return {
      name,
      marker: MARKER,
      targets: { Apollo: 10, Hive: 10, Floor: 0.25 },
      longWarmUp: true,
      begin: () => views.begin(),
      verify: (url, draw) => verifyAgainst(reference, url, draw),
      watch: watchStaleness,
    };
  }

  const app = await workload(APP, APP_DOCUMENTS);
  app.whileWarm = async ({ url }: Server, { perSecond }) => {
    const begin = async (): Promise<Load> => ({ url, marker: MARKER, seconds: run.seconds, draw: await app.begin() });
    if (wantsRate) steady = await highestRate(begin, perSecond);
    if (!wantsPush) return;
    await using stage = await Stage.create(reference, site.layout, new Traffic(site.layout, run.random));
    await likeToPush(run, stage, { ...(await begin()), seconds: 2 * run.seconds });
  };

  // The two measurements above need a warm server, and its capacity.
  const results = await compare(run, site, [
    ...(run.wants(APP) || wantsRate || wantsPush ? [app] : []),
    ...(run.wants(OTHER) ? [await workload(OTHER, OTHER_DOCUMENTS)] : []),
  ]);

  if (steady) {
    const { perSecond, p50, p95, p99 } = steady;
    printTable(`The highest rate held with p95 under ${P95_MS} ms and no failure`, [
      { "Requests/s": perSecond, "p50 ms": p50, "p95 ms": p95, "p99 ms": p99 },
    ]);
  }
  for (const [name, { Hotboard: ours, Floor: floor, ...baselines }] of Object.entries(results)) {
    if (!ours) continue;
    const [best] = Object.entries(baselines).toSorted(([, a], [, b]) => b.perSecond - a.perSecond);
    if (floor) run.note(atLeast(`${name}, against the floor`, (100 * ours.perSecond) / floor.perSecond, 25, "%"));
    run.note(under(`${name}, p99`, ours.p99, 50, " ms"));
    if (best) run.note(atLeast(`${name}, against ${best[0]}`, ours.perSecond / best[1].perSecond, 10, "×"));
    run.note(under(`${name}, peak memory at ${formatNumber(run.articles)} articles`, ours.megabytes, 512, " MB"));
    if (name !== APP || !floor || !wantsRate) continue;
    const share = (100 * (steady?.perSecond ?? 0)) / floor.perSecond;
    run.note(atLeast(`Highest rate with p95 under ${P95_MS} ms, against the floor`, share, 12, "%"));
  }
};

export default pageViews;
