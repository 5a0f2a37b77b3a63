import type { Caches } from "@hotboard/cache";
import type { Settings } from "@hotboard/core";
import type { Database } from "@hotboard/prisma";
import type { RateLimits } from "@hotboard/redis";

export interface ImageDeps {
  db: Database;
  caches: Caches;
  rateLimits: RateLimits;
  settings: Settings;
}
