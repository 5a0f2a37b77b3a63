import { mkdtempDisposable, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startHive } from "./hive.ts";
import { HOTBOARD, inFrontOf, type Server, startServer } from "./process.ts";

type Env = Record<string, string>;

/** For how long a baseline with a response cache may keep a response. */
const CACHE_SECONDS = "2";

const script = (name: string): string => join(import.meta.dirname, name);

export async function startHotboard(env: Env): Promise<Server> {
  const profiled = Boolean(process.env.HOTBOARD_BENCH_PROFILES);
  const flags = profiled ? ["--import", script("profiler.ts")] : [];
  return { ...(await startServer([...flags, HOTBOARD, "start"], env)), profiled };
}

async function startStock(env: Env): Promise<Server> {
  const subgraphs = await startServer([script("stock-subgraphs.ts")], env);
  return inFrontOf(subgraphs, await startServer([script("stock-gateway.ts")], { ...env, SUBGRAPHS: subgraphs.url }));
}

/** Answers a request for each of these paths with its text. */
export async function startFloor(answers: Record<string, string>): Promise<Server> {
  await using folder = await mkdtempDisposable(join(tmpdir(), "hotboard-floor-"));
  const file = join(folder.path, "answers.json");
  await writeFile(file, JSON.stringify(answers));
  return await startServer([script("floor.ts")], { ANSWERS: file });
}

export const SYSTEMS = {
  Hotboard: startHotboard,
  Apollo: (env: Env) => startServer([script("cached-apollo.ts")], { ...env, CACHE_SECONDS }),
  Hive: (env: Env) => startHive({ ...env, CACHE_SECONDS }),
  Stock: startStock,
} as const;

export type SystemName = keyof typeof SYSTEMS | "Floor";

const CACHED = `${CACHE_SECONDS} s; views and rankings 2 s more`;

/** How old what a read shows may be. A response cache adds its time to that of the subgraphs' caches. */
export const STALENESS: Record<SystemName, string> = {
  Hotboard: "only views and rankings, 2 s",
  Apollo: CACHED,
  Hive: CACHED,
  Stock: "never",
  Floor: "",
};
