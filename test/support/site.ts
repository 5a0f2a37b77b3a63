import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openHotboard, privateRedis, runGateway, runSubgraphs, runWorkers, seedNewSite } from "@hotboard/cli";
import { readSettings } from "@hotboard/core";
import { afterAll, beforeAll, expect, inject } from "vitest";
import { Client } from "./client.ts";
import { createDatabase } from "./database.ts";

/** A fresh database and a Redis of its own, with the settings that reach them. */
export async function createStores() {
  const stack = new AsyncDisposableStack();
  const dir = stack.adopt(await mkdtemp(join(tmpdir(), "hb-")), (path) => rm(path, { recursive: true, force: true }));
  const database = stack.use(await createDatabase(inject("postgresUrl")));
  const redisDaemon = stack.adopt(privateRedis(dir, dir), (daemon) => daemon.stop());
  await redisDaemon.ensure();
  const env = {
    DATABASE_URL: database.url,
    REDIS_URL: redisDaemon.url,
    PORT: "0",
    HOTBOARD_PROCESSES: "1",
    HOTBOARD_DATA_DIR: dir,
    HOTBOARD_SECRET: "a secret for tests, and only for tests",
    HOTBOARD_TIME_ZONE: "Asia/Seoul",
    HOTBOARD_TRUSTED_PROXIES: "127.0.0.1",
    HOTBOARD_RATE_LIMITS: "off",
    HOTBOARD_LOG_LEVEL: "error",
  };
  return { dir, env, redisDaemon, stack, [Symbol.asyncDispose]: () => stack.disposeAsync() };
}

/** With HOTBOARD_TEST_LAYOUT=apart, the gateway shares nothing with the subgraphs, and calls them over HTTP. */
async function serve(hotboard) {
  if (process.env.HOTBOARD_TEST_LAYOUT !== "apart") return runGateway(hotboard);
  const { url } = await runSubgraphs(hotboard);
  const edge = hotboard.use(
    await openHotboard({ ...hotboard.settings, subgraphUrls: [{ name: null, url }] }, hotboard.log),
  );
  return runGateway(edge, []);
}

/** A whole site in this process, on real stores and a real socket. `env` overrides settings. */
export async function startSite({ env: overrides = {}, workers = true } = {}) {
  const stores = await createStores();
  const env = { ...stores.env, ...overrides };
  const hotboard = stores.stack.use(await openHotboard(readSettings(env)));
  await seedNewSite(hotboard);
  if (workers) await runWorkers(hotboard);
  const { url } = await serve(hotboard);
  let people = 0;

  return {
    ...stores,
    env,
    url,
    hotboard,
    db: hotboard.db,

    /** Each guest comes from an address of their own, from a range kept for testing, unless one is given. */
    guest(address = `198.18.${++people >> 8}.${people & 255}`) {
      return new Client(url, { headers: { "x-forwarded-for": address } });
    },

    /** A signed-in user. It skips the password hash, which is slow on purpose. */
    async member({ name = `member${++people}`, role = "MEMBER", password = null } = {}) {
      const id = await hotboard.domains.account.addUser({ name, role, password });
      const { token } = await hotboard.domains.account.openSession(id);
      return new Client(url, { id, name, token });
    },

    /** Another gateway on the same stores, with caches and connections of its own. */
    async addGateway(more = {}) {
      const other = stores.stack.use(await openHotboard(readSettings({ ...env, ...more })));
      return { url: (await serve(other)).url, hotboard: other };
    },

    /** Waits until the workers have handled every event. */
    async drained() {
      await expect
        .poll(() =>
          hotboard.db.query(
            "SELECT consumer, type FROM core.outbox UNION ALL SELECT consumer, type FROM core.failed_event LIMIT 5",
          ),
        )
        .toEqual([]);
    },

    /** What `hotboard check` would report. */
    async differences() {
      return (await Promise.all(hotboard.domains.all.map((domain) => domain.check?.() ?? []))).flat();
    },
  };
}

/** One site for a whole test file. Its properties are there once the tests run. */
export function useSite(options?: Parameters<typeof startSite>[0]) {
  const site = {} as Awaited<ReturnType<typeof startSite>>;
  beforeAll(async () => void Object.assign(site, await startSite(options)));
  afterAll(() => site[Symbol.asyncDispose]?.());
  return site;
}
