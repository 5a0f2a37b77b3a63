import assert from "node:assert/strict";
import type { ArticleId, DomainEvent } from "@hotboard/core";
import { drain, readBacklog } from "@hotboard/workers";
import { Queue, Worker } from "bullmq";
import { formatNumber, millisecondsOf, printTable } from "../report.ts";
import { POPULAR } from "../site/layout.ts";
import type { Suite } from "../suite.ts";

const EVENTS = 1_000_000;
/** A job for each of a million events would take many minutes, so the baselines' rates come from a sample. */
const JOBS_THAT_SCORE = 1000;
/** Each of these articles gets as many events as one in the outbox does, so both sides have as much to merge. */
const ARTICLES_THAT_MERGE = 500;
const JOBS_THAT_IDLE = 10_000;

const outbox: Suite = async (run) => {
  const { layout, hotboard } = await run.site();
  const { db, redis } = hotboard;
  const ranking = hotboard.domains.all.find(({ name }) => name === "ranking")!;
  const consumer = ranking.consumers!.find(({ name }) => name === "ranking")!;
  const ids = Array.from(
    { length: Math.min(POPULAR, layout.articles) },
    (_, age) => layout.articleId(age) as ArticleId,
  );
  await ranking.refillRedis!();

  /** Changes every article's points, so that there is a score to write for each. */
  const viewAll = (): Promise<unknown> =>
    db.query(
      `INSERT INTO views.article_count AS c (article_id, count) SELECT unnest($1::bigint[]), 1
       ON CONFLICT (article_id) DO UPDATE SET count = c.count + 1`,
      [ids],
    );

  async function drainsPerSecond(consumers: number): Promise<number> {
    await viewAll();
    await db.transaction(
      (tx) =>
        tx.query(
          `WITH article AS MATERIALIZED (SELECT id, n FROM unnest($2::bigint[]) WITH ORDINALITY AS article (id, n))
           INSERT INTO core.outbox (consumer, type, article_id)
           SELECT $1, 'article.viewed', id FROM generate_series(1, $3::int) event JOIN article ON n = 1 + event % $4
           ORDER BY random()`,
          [consumer.name, ids, EVENTS, ids.length],
        ),
      { long: true },
    );
    const ms = await millisecondsOf(() => Promise.all(Array.from({ length: consumers }, () => drain(db, consumer))));
    assert.equal((await readBacklog(db, [consumer.name])).find((row) => row.consumer === consumer.name)!.waiting, 0);
    return EVENTS / (ms / 1000);
  }

  const anyArticles = (count: number): ArticleId[] => Array.from({ length: count }, () => run.random.pick(ids));
  const score = (event: DomainEvent): Promise<void> => db.transaction((tx) => consumer.handle([event], tx));

  /** Events a second, one for each of `viewed`. The jobs are added beforehand, as the outbox's events are. */
  async function jobsPerSecond(viewed: ArticleId[], concurrency: number, handle: typeof score, { merge = false } = {}) {
    const options = { connection: redis.connect({ maxRetriesPerRequest: null }), prefix: `${redis.prefix}{bench}` };
    const queue = new Queue("events", options);
    await queue.obliterate({ force: true });
    await queue.addBulk(
      viewed.map((articleId) => ({
        name: "event",
        data: { type: "article.viewed", articleId },
        opts: merge ? { deduplication: { id: articleId } } : {},
      })),
    );
    const finished = Promise.withResolvers<void>();
    let left = await queue.getWaitingCount();
    assert.equal(left, merge ? new Set(viewed).size : viewed.length);
    const worker = new Worker("events", (job) => handle(job.data), {
      ...options,
      concurrency,
      removeOnComplete: { count: 0 },
    });
    worker.on("completed", () => --left === 0 && finished.resolve());
    worker.on("failed", (_, error) => finished.reject(error));
    const ms = await millisecondsOf(() => finished.promise);
    await worker.close();
    await queue.obliterate({ force: true });
    await queue.close();
    return viewed.length / (ms / 1000);
  }

  const rows = [];
  for (const consumers of [1, 2, 4]) {
    await viewAll();
    const perJob = await jobsPerSecond(anyArticles(JOBS_THAT_SCORE), consumers, score);
    await viewAll();
    const repeated = Array.from({ length: EVENTS / ids.length }, () => ids.slice(0, ARTICLES_THAT_MERGE)).flat();
    const merged = await jobsPerSecond(repeated, consumers, score, { merge: true });
    const idle = await jobsPerSecond(anyArticles(JOBS_THAT_IDLE), consumers, async () => {});
    const ours = await drainsPerSecond(consumers);
    rows.push({
      Consumers: consumers,
      "Outbox, events/s": ours,
      "Jobs that merge duplicates": merged,
      "Against those": `${formatNumber(ours / merged)}×`,
      "A job per event": perJob,
      "Jobs that do nothing": idle,
    });
  }
  // Stock's views leave no event, so a site that it has served may differ in other articles.
  const drained = new Set<string>(ids);
  const isOurs = (difference: string): boolean => drained.has(/^article (\d+)/.exec(difference)?.[1] ?? ids[0]!);
  assert.deepEqual((await ranking.check!()).filter(isOurs), []);
  printTable(
    `${EVENTS.toLocaleString("en")} events over ${ids.length.toLocaleString("en")} articles, into rankings`,
    rows,
  );
};

export default outbox;
