import assert from "node:assert/strict";
import { compare, type Workload } from "../load/compare.ts";
import type { GraphqlRequest } from "../load/request.ts";
import { PAGE_SIZE, Traffic } from "../load/traffic.ts";
import { type ReadData, verifyRead } from "../load/verify.ts";
import type { Suite } from "../suite.ts";

const REQUESTS = 100_000;
const POPULAR_PAGES = 3;
const POPULAR_ARTICLES = 20;

const reads: Suite = async (run) => {
  const { random } = run;
  const site = await run.site();
  const traffic = new Traffic(site.layout, random);
  const { articles } = site.layout;

  const workload = (name: string, targets: Workload["targets"], draw: () => GraphqlRequest): Workload => ({
    name,
    targets,
    marker: '"viewCount":',
    draw: () => Array.from({ length: REQUESTS }, draw),
    verify: (request, data: ReadData) => verifyRead(site, request, data),
  });
  const popular = (who: string, targets: Workload["targets"], user: () => number | null): Workload[] => [
    workload(`${who}: board page`, targets, () => traffic.boardPage(user(), random.between(1, POPULAR_PAGES))),
    workload(`${who}: hot list`, targets, () => traffic.hotList(user())),
    workload(`${who}: article`, targets, () => traffic.article(user(), random.below(POPULAR_ARTICLES))),
  ];
  const uncached = { Hive: 2, Stock: 3 };

  await compare(run, site, [
    ...popular("Guests", { Hive: 5, Stock: null, Floor: 0.6 }, () => null),
    ...popular("Signed in", { Hive: 4, Stock: 10 }, () => traffic.anyUser()),
    workload("Uniform: article", uncached, () => traffic.article(null, random.below(articles))),
    workload("Uniform: board page", uncached, () =>
      traffic.boardPage(null, random.between(1, Math.floor(articles / PAGE_SIZE))),
    ),
    {
      ...workload("The mix", { Hive: 3, Stock: 10 }, () => traffic.mixed()),
      marker: '"data":{"',
      // Its own writes move the counts, so only the reads above are compared with the tables.
      verify: (_, data: object) => assert.ok(Object.values(data).every(Boolean)),
      watch: async () => async () => ({ "Redis MB": await redisMegabytes() }),
    },
  ]);

  async function redisMegabytes(): Promise<number> {
    return Number(/used_memory:(\d+)/.exec(await site.hotboard.redis.client.info("memory"))![1]) / 2 ** 20;
  }
};

export default reads;
