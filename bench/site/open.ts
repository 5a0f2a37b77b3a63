import { existsSync } from "node:fs";
import { mkdir, mkdtempDisposable, readFile, rename, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createLog, type Hotboard, openHotboard, openServers } from "@hotboard/cli";
import { readSettings } from "@hotboard/core";
import { CACHE_DIR } from "../folders.ts";
import { generateSite, GENERATOR_VERSION } from "./generate.ts";
import { Layout } from "./layout.ts";

const STAMP = "generated.json";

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
    // As many as each baseline has.
    HOTBOARD_PROCESSES: "1",
    HOTBOARD_DATA_DIR: dataDir,
    HOTBOARD_SECRET: "the secret of a site that exists to be measured",
    HOTBOARD_TIME_ZONE: "Asia/Seoul",
    HOTBOARD_TRUSTED_PROXIES: "127.0.0.1",
    HOTBOARD_RATE_LIMITS: "1000000",
    HOTBOARD_LOG_LEVEL: "warn",
  };
  return { env, hotboard: stack.use(await openHotboard(readSettings(env), log)) };
}

/** A generated site, which is kept for later runs. Opening it applies the migrations that it lacks. */
export async function openSite(articles: number): Promise<BenchSite> {
  const dataDir = join(CACHE_DIR, `site-v${GENERATOR_VERSION}-${articles}`);
  if (!existsSync(dataDir)) await createSite(dataDir, articles);
  const { generatedAt } = JSON.parse(await readFile(join(dataDir, STAMP), "utf8"));
  await using stack = new AsyncDisposableStack();
  const stores = await openStores(dataDir, stack);
  const held = stack.move();
  return { ...stores, layout: new Layout(articles, generatedAt), [Symbol.asyncDispose]: () => held.disposeAsync() };
}

/** A generated site that is deleted when it closes, for a suite that would spoil it for the others. */
export async function openTemporarySite(articles: number): Promise<BenchSite> {
  await using stack = new AsyncDisposableStack();
  const folder = stack.use(await mkdtempDisposable(join(tmpdir(), "hotboard-bench-")));
  const stores = await openStores(folder.path, stack);
  const layout = new Layout(articles, Date.now());
  await generateSite(stores.hotboard, layout);
  const held = stack.move();
  return { ...stores, layout, [Symbol.asyncDispose]: () => held.disposeAsync() };
}

/** Made under another name first, so that no run finds half of a site. */
async function createSite(dataDir: string, articles: number): Promise<void> {
  console.log(`Generating a site of ${articles.toLocaleString("en")} articles`);
  await mkdir(CACHE_DIR, { recursive: true });
  await using unfinished = await mkdtempDisposable(`${dataDir}-unfinished-`);
  const layout = new Layout(articles, Date.now());
  {
    await using stack = new AsyncDisposableStack();
    await generateSite((await openStores(unfinished.path, stack)).hotboard, layout);
  }
  await writeFile(join(unfinished.path, STAMP), JSON.stringify({ generatedAt: layout.generatedAt }));
  await rename(unfinished.path, dataDir);
}
