import { join, resolve } from "node:path";

export const ROOT: string = join(import.meta.dirname, "..");

/** Generated sites and the peer gateway. Safe to delete. */
export const CACHE_DIR: string = resolve(process.env.HOTBOARD_BENCH_CACHE || join(ROOT, ".cache", "bench"));
