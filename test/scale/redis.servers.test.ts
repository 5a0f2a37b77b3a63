import { expect, it } from "vitest";
import { Client } from "../support/client.ts";
import { runHotboard, spawnHotboard } from "../support/process.ts";
import { createStores } from "../support/site.ts";
import { subscribe } from "../support/socket.ts";
import { startCluster, startSentinels } from "./redis-topologies.ts";
import { countsOf, signUp, startSteadyLoad } from "./steady-load.ts";

const HOT = "hotArticles(period: ALL_TIME, first: 1) { points article { id title viewCount } }";
const RETITLE = 'mutation ($id: ID!) { updateArticle(id: $id, input: { title: "Edited", expectedVersion: 1 }) { id } }';

it.each([
  ["Sentinel", startSentinels, 1],
  ["Cluster", startCluster, 3],
])(
  "runs on Redis %s with TLS and a password, and survives the loss of a master",
  async (_, startRedis, masterCount) => {
    await using redis = await startRedis();
    await using stores = await createStores();
    const env = { ...stores.env, ...redis.env, HOTBOARD_RATE_LIMITS: "1000" };
    // The subscriber's gateway runs no worker, so jobs and wake-ups must cross Redis.
    await using writing = spawnHotboard(["start"], env);
    await using watching = spawnHotboard(["serve", "gateway", "subgraphs"], env);
    const [url, watchedUrl] = [await writing.ready(), await watching.ready()];
    const guest = (n) => new Client(url, { headers: { "x-forwarded-for": `198.18.0.${n}` } });

    const [author, ...readers] = await Promise.all(["author", "one", "two", "three"].map((name) => signUp(url, name)));
    const others = await Promise.all(Array.from({ length: 40 }, () => author.post()));
    const id = await author.post();
    await using live = subscribe(new Client(watchedUrl), `subscription { ${HOT} }`);
    for (const other of others) expect(await guest(1).view(other)).toBe(true);
    for (let n = 1; n <= 5; n++) expect([await guest(n).view(id), await guest(n).view(id)]).toEqual([true, false]);
    await expect
      .poll(() => live.data?.hotArticles)
      .toEqual([{ points: 5, article: { id, title: "A title", viewCount: 5 } }]);

    const masters = redis.masters();
    expect(masters.filter((master) => redis.keysOn(master, "*view*").length > 0)).toHaveLength(masterCount);

    using load = startSteadyLoad(readers, id);
    await expect.poll(() => load.tally.rounds).toBeGreaterThan(20);
    await masters.find((master) => redis.keysOn(master, "*{jobs}*").length > 0).stop("SIGKILL");
    await author.run(RETITLE, { id });
    expect(await new Client(watchedUrl).run("query ($id: ID!) { article(id: $id) { title } }", { id })).toEqual({
      article: { title: "Edited" },
    });
    await expect.poll(() => redis.masters(), { interval: 500, timeout: 60_000 }).toHaveLength(masterCount);
    let viewer = 5;
    await expect.poll(() => guest(++viewer).view(id), { interval: 500 }).toBe(true);

    const { failures, counts } = await load.stop();
    expect(failures).toEqual([]);
    await expect.poll(() => countsOf(guest(1), id)).toEqual(counts);
    const points = 30 * counts.likeCount + 20 * readers.length + 6;
    await expect
      .poll(() => live.data?.hotArticles)
      .toEqual([{ points, article: { id, title: "Edited", viewCount: 6 } }]);
    expect(await runHotboard(["check"], env)).toMatchObject({ code: 0 });
  },
);

it("tells the runs of a cluster's masters apart for a user without INFO", async () => {
  await using cluster = await startCluster();
  const url = cluster.addUser("~hotboard:* &hotboard:* +@all -@dangerous");
  await using stores = await createStores();
  await using server = spawnHotboard(["start"], { ...stores.env, ...cluster.env, REDIS_URL: url });
  const author = await signUp(await server.ready(), "author");
  expect(await author.view(await author.post())).toBe(true);

  const marker = () => cluster.masters().flatMap((master) => cluster.valuesOn(master, "*:filled"))[0];
  const threeRuns = /^\[\d+,\d+,\d+\]$/;
  await expect.poll(marker, { interval: 500 }).toMatch(threeRuns);
  const before = marker();
  // The marker outlives this master, so only the runs can show the failover.
  await cluster
    .masters()
    .find((master) => cluster.keysOn(master, "*:filled").length === 0)
    .stop("SIGKILL");
  await expect
    .poll(marker, { interval: 500, timeout: 60_000 })
    .toSatisfy((now) => now !== before && threeRuns.test(now));
});
