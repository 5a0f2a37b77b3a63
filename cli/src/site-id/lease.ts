import { randomUUID } from "node:crypto";
import { type Database, type Place, saveSiteId, type StoredSite } from "@hotboard/prisma";
import { loadScript, type RedisServer } from "@hotboard/redis";

const claimScript = loadScript<[number, number]>(new URL("./claim.lua", import.meta.url));

const HOLDER = "{site}:holder";
const LEASES = "{site}:leases";
export const RENEW_EVERY_MS = 2000;
const LEASE_MS = 3 * RENEW_EVERY_MS;

export type Claim = { granted: true; generation: number } | { granted: false; leasedUntil: number };

/** One run of one database's server. No two databases have the same, whichever was copied from which. */
export const runOf = ({ database, startedAt }: Place): string => `${database} ${startedAt}`;

/** One process's share in its database's hold on a Redis prefix. `claim.lua` has the rules. */
export class Lease {
  readonly redis: RedisServer;
  readonly #process = randomUUID();

  constructor(redis: RedisServer) {
    this.redis = redis;
  }

  async claim(role: "starting" | "running" | "issuing", here: Place, known: number): Promise<Claim> {
    const args = [runOf(here), known, role, this.#process, LEASE_MS];
    const [generation, leasedUntil] = await claimScript(this.redis.client, [HOLDER, LEASES], args);
    return generation > 0 ? { granted: true, generation } : { granted: false, leasedUntil };
  }

  /** Stores a granted claim. If it cannot, Redis must not stay ahead, or the database's next run would seem a copy. */
  async record(db: Database, stored: StoredSite, id: string, generation: number): Promise<void> {
    try {
      await saveSiteId(db, stored, id, generation);
    } catch (error) {
      await this.redis.client.hset(HOLDER, "generation", stored.generation).catch(() => {});
      throw error;
    }
  }

  /** False if no database has claimed the prefix in this Redis, or since it was emptied. */
  async hasHolder(): Promise<boolean> {
    return (await this.redis.client.exists(HOLDER)) > 0;
  }

  /** Spares the next run of the database the wait for this lease to end. */
  async release(): Promise<void> {
    await this.redis.client.zrem(LEASES, this.#process).catch(() => {});
  }
}
