import { join } from "node:path";

export const ROOT: string = join(import.meta.dirname, "..");

/** Generated sites and the peer gateway. Safe to delete. */
export const CACHE_DIR: string = join(ROOT, ".cache", "bench");
