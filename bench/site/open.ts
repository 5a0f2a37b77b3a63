import { hash } from "node:crypto";
import { globSync, readFileSync } from "node:fs";
import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createLog, type Hotboard, openHotboard, openServers } from "@hotboard/cli";
import { readSettings } from "@hotboard/core";
import { CACHE_DIR, ROOT } from "../folders.ts";
import { generateSite } from "./generate.ts";
import { Layout } from "./layout.ts";

export interface BenchSite extends AsyncDisposable {
  layout: Layout;
  /** The settings that point a process at this site: the defaults, but for rate limits too high to trigger. */
  env: Record<string, string>;
  /** The site opened in this process, with no part running: for SQL, and for calling a domain directly. */
  hotboard: Hotboard;
}

/** Private servers as `hotboard start` would run them, fsync on, in a folder that starts empty or is kept. */
export async function openStores(
  dataDir: string,
  stack: AsyncDisposableStack,
): Promise<Pick<BenchSite, "env" | "hotboard">> {
  const log = createLog({ logLevel: "warn" });
  const servers = stack.use(await openServers({ dataDir, databaseUrl: undefined, redisUrl: undefined }, log));
  const env = {
    DATABASE_URL: servers.databaseUrl,
    REDIS_URL: servers.redisUrl,
    PORT: "0",
    HOTBOARD_DATA_DIR: dataDir,
    HOTBOARD_SECRET: "the secret of a site that exists to be measured",
    HOTBOARD_TIME_ZONE: "Asia/Seoul",
    HOTBOARD_TRUSTED_PROXIES: "127.0.0.1",
    HOTBOARD_RATE_LIMITS: "1000000",
    HOTBOARD_LOG_LEVEL: "warn",
  };
  return { env, hotboard: stack.use(await openHotboard(readSettings(env), log)) };
}

/** A generated site, which is kept for the next run unless the tables or the generator have changed. */
export async function openSite(articles: number): Promise<BenchSite> {
  const dataDir = join(CACHE_DIR, `site-${articles}`);
  const stampFile = join(dataDir, "generated.json");
  const sources = globSync(["prisma/contract/*", "bench/site/{generate,layout,korean-text}.ts"], {
    cwd: ROOT,
  }).toSorted();
  const version = hash("sha256", sources.map((file) => readFileSync(join(ROOT, file), "utf8")).join());
  const stamp = JSON.parse(await readFile(stampFile, "utf8").catch(() => "{}"));
  const kept = stamp.version === version;
  if (!kept) await rm(dataDir, { recursive: true, force: true });

  await using stack = new AsyncDisposableStack();
  const stores = await openStores(dataDir, stack);
  const layout = new Layout(articles, kept ? stamp.generatedAt : Date.now());
  if (!kept) {
    console.log(`Generating a site of ${articles.toLocaleString("en")} articles`);
    await generateSite(stores.hotboard, layout);
    await writeFile(stampFile, JSON.stringify({ version, generatedAt: layout.generatedAt }));
  }
  const held = stack.move();
  return { ...stores, layout, [Symbol.asyncDispose]: () => held.disposeAsync() };
}
