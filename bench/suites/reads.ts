import { compare, watchStaleness, type Workload } from "../load/compare.ts";
import type { Draw } from "../load/drive.ts";
import { APP_DOCUMENTS, asBrowserSends } from "../load/operations.ts";
import { Traffic } from "../load/traffic.ts";
import { verifyAgainst, verifyAgainstTables } from "../load/verify.ts";
import type { Suite } from "../suite.ts";
import { openReference } from "../systems/reference.ts";
import { atLeast } from "../targets.ts";

const POPULAR_PAGES = 3;
const POPULAR_ARTICLES = 20;

/** One kind of page at a time: popular ones, and ones that miss every cache. */
const reads: Suite = async (run) => {
  const { random } = run;
  const site = await run.site();
  const { layout } = site;
  const traffic = new Traffic(layout, random);
  const app = await asBrowserSends(APP_DOCUMENTS);
  await using reference = await openReference(site);

  const workload = (name: string, targets: Workload["targets"], draw: Draw): Workload => ({
    name,
    targets,
    marker: '"viewCount":',
    begin: () => draw,
    verify: (url) => verifyAgainstTables(site, url, draw),
    watch: watchStaleness,
  });
  function popular(who: string, targets: Workload["targets"], user: () => number | null): Workload[] {
    const appArticle: Draw = () =>
      app.Article({ id: layout.articleId(random.below(POPULAR_ARTICLES)) }, traffic.reader(user()));
    return [
      workload(`${who}: board page`, targets, () => traffic.boardPage(user(), random.between(1, POPULAR_PAGES))),
      workload(`${who}: hot list`, targets, () => traffic.hotList(user())),
      workload(`${who}: article`, targets, () => traffic.article(user(), random.below(POPULAR_ARTICLES))),
      {
        ...workload(`${who}: the app's article`, {}, appArticle),
        verify: (url) => verifyAgainst(reference, url, appArticle),
      },
    ];
  }
  const workloads = [
    ...popular("Guests", { Apollo: null, Hive: 5, Floor: 0.6 }, () => null),
    ...popular("Signed in", { Apollo: null, Hive: 4 }, () => traffic.anyUser()),
    workload("Uniform: article", { Apollo: null, Hive: 2, Stock: 3 }, () =>
      traffic.article(null, random.below(layout.discussed)),
    ),
    workload("Uniform: board page", { Apollo: null, Hive: 4, Stock: 3 }, () => traffic.anyBoardPage()),
  ];
  const results = await compare(
    run,
    site,
    workloads.filter(({ name }) => run.wants(name)),
  );

  const [guests, members] = ["Guests", "Signed in"].map((who) => results[`${who}: the app's article`]?.Hotboard);
  if (guests && members) {
    run.note(
      atLeast("A popular article for members, against guests", (100 * members.perSecond) / guests.perSecond, 60, "%"),
    );
  }
  const { Hotboard: ours, Hive: hive } = results["Uniform: board page"] ?? {};
  if (ours && hive) run.note(atLeast("Uncached board pages, against Hive", ours.perSecond / hive.perSecond, 4, "×"));
};

export default reads;
