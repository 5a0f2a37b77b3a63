import assert from "node:assert/strict";
import { startOpenSearch } from "../../test/support/opensearch.ts";
import { fetchData } from "../load/request.ts";
import { type Cell, formatNumber, millisecondsOf, percentile, printTable, verdict } from "../report.ts";
import { buildIndex, type Indexed, plantWords, sizesOf } from "../search/indexing.ts";
import { drawQueries, ORDERS, timeQueries, withIlike } from "../search/queries.ts";
import { everyMatch, search } from "../search/requests.ts";
import { vacuum } from "../site/generate.ts";
import { BOARD } from "../site/layout.ts";
import type { BenchSite } from "../site/open.ts";
import type { Suite } from "../suite.ts";
import { startHotboard } from "../systems/index.ts";
import { megabytesOf } from "../systems/process.ts";

const MB = 2 ** 20;
const PLANTED_WORDS = 60;
const QUERIES_PER_SECOND_OF_RUN = 30;
const ILIKE_SAMPLES = 5;
const OPENSEARCH_HEAP_MB = 2048;

type Row = Record<string, Cell>;

async function indexingRow(engine: string, site: BenchSite, indexed: Indexed, indexBytes?: number): Promise<Row> {
  const sizes = await sizesOf(site);
  return {
    Engine: engine,
    Articles: site.layout.articles,
    "With comments": sizes.posts,
    "Text MB": sizes.textBytes / MB,
    Seconds: indexed.seconds,
    "Posts/s": sizes.posts / indexed.seconds,
    "Text MB/s": sizes.textBytes / MB / indexed.seconds,
    "Index MB": (indexBytes ?? sizes.indexBytes) / MB,
    "Indexer's peak MB": indexed.peakMegabytes,
  };
}

async function indexInPostgres(site: BenchSite): Promise<Row> {
  await site.hotboard.db.query("TRUNCATE search.segment, search.block");
  const indexed = await buildIndex(site.env);
  await vacuum(site.hotboard);
  return indexingRow("PostgreSQL", site, indexed);
}

/** From a post's acknowledgement until a search that has been repeated all along shows it. */
async function millisecondsToFind(url: string, site: BenchSite, n: number): Promise<number> {
  const word = `fresh${Date.now()}`;
  await search(url, word, "NEWEST");
  const query = "mutation ($input: CreateArticleInput!) { createArticle(input: $input) { id } }";
  await fetchData(url, {
    query,
    variables: { input: { board: BOARD, title: word, body: "" } },
    token: site.layout.token(n),
  });
  const deadline = performance.now() + 30_000;
  return millisecondsOf(async () => {
    while ((await search(url, word, "NEWEST")).nodes.length === 0)
      assert(performance.now() < deadline, `${word} was not found`);
  });
}

/** Indexes one site with each engine, and asks both the same questions through the API. */
const suite: Suite = async (run) => {
  const indexing = [await indexInPostgres(await run.site(Math.round(run.articles / 10)))];
  const site = await run.site();
  const expected = await plantWords(site, run.random, PLANTED_WORDS);
  const queries = await drawQueries(site, run.random, run.seconds * QUERIES_PER_SECOND_OF_RUN);
  const answers: Row[] = [];

  const ilike: number[] = [];
  for (const word of queries.rare!.slice(-ILIKE_SAMPLES).map((query) => query.trim())) {
    ilike.push(await millisecondsOf(async () => expected.set(word, await withIlike(site, word))));
  }

  async function measure(engine: string, env: Record<string, string>): Promise<Map<string, number[]>> {
    await using server = await startHotboard(env);
    const samples = new Map<string, number[]>();
    for (const order of ORDERS) {
      for (const [word, ids] of expected) {
        assert.deepEqual(
          new Set(ids).difference(await everyMatch(server.url, word, order)),
          new Set(),
          `${engine} missed ${word}`,
        );
      }
      for (const [kind, list] of Object.entries(queries))
        samples.set(`${kind}, ${order}`, await timeQueries(server.url, list, order));
    }
    const delays: number[] = [];
    for (let n = 1; n <= 5; n++) delays.push(await millisecondsToFind(server.url, site, n));
    answers.push({
      Engine: engine,
      "Planted and ILIKE matches, all found": [...expected.values()].flat().length,
      "Slowest new post, ms to be found": Math.max(...delays),
      "Server's peak MB": megabytesOf(server.pids, "VmHWM"),
    });
    return samples;
  }

  indexing.push(await indexInPostgres(site));
  const postgres = await measure("PostgreSQL", site.env);

  let openSearch: Map<string, number[]> | undefined;
  if (run.wantsSystem("OpenSearch")) {
    await using cluster = await startOpenSearch(OPENSEARCH_HEAP_MB);
    const env = { ...site.env, OPENSEARCH_URL: cluster.url };
    const indexed = await buildIndex(env);
    // Its merges finish, and its files are written out, before anything is timed.
    for (const action of ["_forcemerge", "_refresh", "_flush"])
      assert((await fetch(`${cluster.url}/${action}`, { method: "POST" })).ok);
    const stores = (await (await fetch(`${cluster.url}/_cat/indices?format=json&bytes=b`)).json()) as Record<
      string,
      string
    >[];
    const bytes = stores.reduce((sum, index) => sum + Number(index["store.size"]), 0);
    indexing.push({
      ...(await indexingRow("OpenSearch", site, indexed, bytes)),
      "JVM's peak MB": megabytesOf([cluster.pid], "VmHWM"),
    });
    try {
      openSearch = await measure("OpenSearch", env);
    } finally {
      // Otherwise the next suite's workers would spend their first minute catching the PostgreSQL index up.
      await site.hotboard.db.query(
        "UPDATE search.sweep SET identity = regexp_replace(identity, '^opensearch \\S+', 'postgres')",
      );
    }
  }

  printTable("Indexing", indexing);
  const slowdown = Number(indexing[0]!["Text MB/s"]) / Number(indexing[1]!["Text MB/s"]);
  console.log(`On ten times the articles, a megabyte of text takes ${formatNumber(slowdown)}× as long (linear is 1).`);
  printTable("Answers", answers);
  printTable(
    `Uncached searches of ${formatNumber(run.articles)} articles, in ms`,
    [...postgres].map(([kind, samples]) => {
      const theirs = openSearch?.get(kind);
      return {
        Query: kind,
        "PostgreSQL p50": percentile(samples, 0.5),
        "PostgreSQL p95": percentile(samples, 0.95),
        ...(theirs && {
          "OpenSearch p50": percentile(theirs, 0.5),
          "OpenSearch p95": percentile(theirs, 0.95),
          "Speed at p95": verdict(percentile(theirs, 0.95) / percentile(samples, 0.95), 0.5),
        }),
      };
    }),
  );
  const [ilikeMs, rareMs] = [percentile(ilike, 0.5), percentile(postgres.get("rare, NEWEST")!, 0.5)];
  printTable("A rare word, median ms", [
    { "ILIKE alone": ilikeMs, "Through the API": rareMs, Speed: verdict(ilikeMs / rareMs, 50) },
  ]);
};

export default suite;
