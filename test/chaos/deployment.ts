import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createLog, openHotboard, openServers, privateRedis, seedNewSite, waitUntil } from "@hotboard/cli";
import { readSettings } from "@hotboard/core";
import { startProxy } from "../support/proxy.ts";
import { startPart } from "./part.ts";

/**
 * A site of its own, on a durable PostgreSQL: a gateway that calls subgraphs over HTTP, those subgraphs,
 * a gateway with its subgraphs in memory, and two workers, each a process.
 */
export async function deploy(findings) {
  await using stack = new AsyncDisposableStack();
  const log = createLog({ logLevel: "silent" });
  const dir = stack.adopt(await mkdtemp(join(tmpdir(), "hb-")), (path) => rm(path, { recursive: true, force: true }));
  const redisDaemon = stack.adopt(privateRedis(dir, dir), (daemon) => daemon.stop());
  await redisDaemon.ensure();
  // It starts PostgreSQL again whenever that is killed.
  const servers = stack.use(await openServers({ dataDir: dir, redisUrl: redisDaemon.url }, log));

  const env = {
    DATABASE_URL: servers.databaseUrl,
    REDIS_URL: redisDaemon.url,
    PORT: "0",
    HOTBOARD_DATA_DIR: dir,
    HOTBOARD_SECRET: "a secret for chaos, and only for chaos",
    HOTBOARD_TRUSTED_PROXIES: "127.0.0.1",
    HOTBOARD_RATE_LIMITS: "off",
    HOTBOARD_LOG_LEVEL: "error",
    CHAOS_CLOCK_FILE: join(dir, "clock"),
  };
  await writeFile(env.CHAOS_CLOCK_FILE, "0");
  const hotboard = stack.use(await openHotboard(readSettings(env), log));
  await seedNewSite(hotboard);

  const subgraphLink = stack.use(await startProxy("http://127.0.0.1"));
  subgraphLink.retarget(null);
  const start = async (name, parts, more = {}, onMove?) =>
    stack.use(await startPart(name, parts, { ...env, ...more }, findings, onMove));
  const subgraphs = await start("subgraphs", ["subgraphs"], {}, subgraphLink.retarget);
  const gateways = [
    await start("gateway-1", ["gateway"], { HOTBOARD_SUBGRAPH_URLS: new URL(subgraphLink.url).origin }),
    await start("gateway-2", ["gateway", "subgraphs"]),
  ];
  const workers = [await start("worker-1", ["workers"]), await start("worker-2", ["workers"])];
  const parts = [subgraphs, ...gateways, ...workers];
  const ready = () => waitUntil("every part to be ready", async () => parts.every((part) => part.ready), 120_000);
  await ready();

  const held = stack.move();
  return {
    dir,
    env,
    hotboard,
    redisDaemon,
    subgraphLink,
    subgraphs,
    gateways,
    workers,
    parts,
    ready,
    [Symbol.asyncDispose]: () => held.disposeAsync(),
  };
}
