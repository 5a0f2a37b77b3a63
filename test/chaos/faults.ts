import { copyFile, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { waitUntil } from "@hotboard/cli";
import { isOutage } from "@hotboard/core";
import pLimit from "p-limit";
import { runSql } from "../support/database.ts";

const CLOCK_STEP_MS = 90_000;

/** One fault may find a store down because of another. */
export async function persist(work) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      if (!isOutage(error) || attempt === 600) throw error;
      await sleep(100);
    }
  }
}

/**
 * Each fault's `inject(random, hold)` resolves once the harm has stopped; `hold()` waits for as long as it is to last.
 * `losesViews` marks those that destroy Redis's data, and `sparesWorkers` those that cannot delay a flush of views.
 */
export async function createFaults(deployment, workload) {
  const { dir, env, hotboard, redisDaemon, subgraphLink, subgraphs, gateways, workers, parts } = deployment;
  const { db } = hotboard;
  const redis = hotboard.redis.client;
  const sql = (text) => persist(() => runSql(env.DATABASE_URL, text));
  const inTurn = { redis: pLimit(1), postgres: pLimit(1), clock: pLimit(1) };
  const [dump, oldDump] = [join(dir, "redis", "dump.rdb"), join(dir, "old.rdb")];
  const pidIn = async (...path) => parseInt(await readFile(join(dir, ...path), "utf8"));
  let clockBehindMs = 0;

  const poisoned = await workload.post(workload.members[0]);
  const poisoners = workload.members.values().drop(1);
  await waitUntil("the first scores", async () => (await db.query("SELECT FROM core.outbox LIMIT 1")).length === 0);
  await sql(await readFile(new URL("faults.sql", import.meta.url), "utf8"));
  const [{ nextId }] = await sql(`SELECT pg_get_functiondef('core.next_id'::regproc) AS "nextId"`);

  async function snapshot() {
    await persist(() => redis.save());
    await copyFile(dump, oldDump);
  }
  await snapshot();

  async function restartRedis(hold, meanwhile = async () => {}) {
    process.kill(await pidIn("redis.pid"), "SIGKILL");
    await waitUntil("Redis to end", async () => !(await redisDaemon.isRunning()));
    await Promise.all([hold(), meanwhile()]);
    await redisDaemon.ensure();
  }

  async function killPostgres() {
    await sql("SELECT");
    const pid = await pidIn("postgres", "postmaster.pid");
    // Where the system lists them, its backends die with it. Elsewhere they notice and quit.
    process.kill(pid, "SIGSTOP");
    const children = await readFile(`/proc/${pid}/task/${pid}/children`, "utf8").catch(() => "");
    for (const child of children.match(/\d+/g) ?? []) process.kill(Number(child), "SIGKILL");
    process.kill(pid, "SIGKILL");
    await sleep(100);
    await sql("SELECT");
  }

  /** Locks a table that a worker writes late in its transaction, and kills the worker that comes to wait there. */
  function killWorkerAt(table, random) {
    return persist(() =>
      db.transaction(async (tx) => {
        await tx.query(`LOCK TABLE ${table} IN SHARE MODE`);
        for (let look = 0; look < 60; look++, await sleep(50)) {
          const waiting = await db.query(
            `SELECT application_name AS name FROM pg_locks JOIN pg_stat_activity USING (pid)
             WHERE relation = $1::regclass AND NOT granted`,
            [table],
          );
          const caught = workers.find((worker) => waiting.some(({ name }) => name === worker.name));
          if (caught) return caught.kill();
        }
        random.pick(workers).kill();
      }),
    );
  }

  const breakLink = (how, choose) => async (random, hold) => {
    const link = choose(random);
    link[how]();
    await hold();
    link.resume();
  };
  const linkFaults = Object.entries({
    PostgreSQL: (random) => random.pick(parts).links.postgres,
    Redis: (random) => random.pick(parts).links.redis,
    subgraphs: () => subgraphLink,
  }).flatMap(([to, choose]) => [
    { name: `connections to ${to} cut`, sparesWorkers: to === "subgraphs", inject: breakLink("cut", choose) },
    { name: `connections to ${to} hang`, sparesWorkers: to === "subgraphs", inject: breakLink("hang", choose) },
  ]);

  const faults = [
    { name: "gateway killed", sparesWorkers: true, inject: (random) => random.pick(gateways).kill() },
    { name: "subgraphs killed", sparesWorkers: true, inject: () => subgraphs.kill() },
    { name: "worker killed mid-flush", inject: (random) => killWorkerAt("views.article_hour", random) },
    { name: "worker killed mid-batch", inject: (random) => killWorkerAt("ranking.score", random) },
    { name: "PostgreSQL killed", inject: () => inTurn.postgres(killPostgres) },
    ...linkFaults,
    { name: "Redis killed", losesViews: true, inject: (_, hold) => inTurn.redis(() => restartRedis(hold)) },
    { name: "Redis flushed", losesViews: true, inject: () => inTurn.redis(() => persist(() => redis.flushall())) },
    {
      name: "Redis back from an older snapshot",
      losesViews: true,
      inject: (random, hold) =>
        inTurn.redis(async () => {
          // Either a moment old, with views that have been flushed since, or from long ago.
          if (random.below(2) === 0) await snapshot().then(() => sleep(1500));
          await restartRedis(hold, () => copyFile(oldDump, dump));
        }),
    },
    {
      name: "Redis out of memory",
      inject: (_, hold) =>
        inTurn.redis(async () => {
          await persist(() => redis.config("SET", "maxmemory", 1));
          await hold();
          await persist(() => redis.config("SET", "maxmemory", 0));
        }),
    },
    { name: "events repeated and reordered", sparesWorkers: true, inject: () => sql("CALL chaos.replay_events()") },
    {
      name: "an event that always fails",
      sparesWorkers: true,
      async inject() {
        await sql(`INSERT INTO chaos.poisoned VALUES (${poisoned.id})`);
        // A new commenter changes its score.
        await workload.comment(poisoners.next().value ?? workload.members[0], poisoned);
      },
    },
    {
      name: "the clock stepped back",
      inject: () =>
        inTurn.clock(async () => {
          clockBehindMs += CLOCK_STEP_MS;
          await writeFile(env.CHAOS_CLOCK_FILE, String(clockBehindMs));
          // PostgreSQL's own clock cannot be set, but the ids that it issues can follow.
          await sql(nextId.replace("clock_timestamp()", `clock_timestamp() - interval '${clockBehindMs} ms'`));
        }),
    },
  ];

  return {
    faults,
    /** Says what is wrong with how failing events were treated, then mends their cause and lets their retry come due. */
    async cure() {
      if ((await sql("SELECT FROM chaos.poisoned")).length === 0) return [];
      const failed = await sql("SELECT DISTINCT article_id AS id, error FROM core.failed_event");
      await sql("DELETE FROM chaos.poisoned; UPDATE core.failed_event SET retry_at = now()");
      const blameless = failed.filter(({ id }) => id !== poisoned.id);
      if (failed.length === blameless.length) return ["the event that always fails is not among the failed events"];
      return blameless.map(({ id, error }) => `a sound event of article ${id} was counted as failed: ${error}`);
    },
  };
}
