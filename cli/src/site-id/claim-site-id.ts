import { hash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { isOutage, type Settings } from "@hotboard/core";
import { type Database, hasRunningClients, type Queryable, type StoredSite } from "@hotboard/prisma";
import type { RedisServer } from "@hotboard/redis";
import { type Claim, Lease, runOf } from "./lease.ts";

const LOOK_EVERY_MS = 100;

export interface ClaimedId {
  id: string;
  generation: number;
  lease: Lease;
}

/**
 * A site's id names its Redis keys and its search index, and every copy of its database carries it. This keeps the
 * id for the original and for what replaces it, and gives a copy another. `connect` opens Redis under an id.
 */
export async function claimSiteId(
  db: Database,
  stored: StoredSite,
  settings: Pick<Settings, "databaseUrl" | "redisUrl" | "openSearchUrl">,
  connect: (id: string) => Promise<RedisServer>,
): Promise<ClaimedId> {
  const { before, here } = stored;

  async function settle(id: string, lease: Lease, claim: Claim): Promise<ClaimedId | undefined> {
    if (!claim.granted) return undefined;
    await lease.record(db, stored, id, claim.generation).catch((error: unknown) => {
      // Reads can go on under the stored id, and each renewal of the lease tries again.
      if (id !== stored.id || !isOutage(error)) throw error;
    });
    return { id, lease, generation: claim.generation };
  }

  async function keep(): Promise<ClaimedId | undefined> {
    const lease = new Lease(await connect(stored.id));
    const kept = (await isUnrecordedCopy(db, stored, lease))
      ? undefined
      : await settle(stored.id, lease, await outlastHolder(stored, lease));
    if (!kept) lease.redis[Symbol.dispose]();
    return kept;
  }

  /** It is derived, so that processes which start together agree on it. */
  async function issue(seed: string): Promise<ClaimedId> {
    const id = hash("sha256", `${stored.id} ${seed}`).slice(0, 12);
    const lease = new Lease(await connect(id));
    return (await settle(id, lease, await lease.claim("issuing", here, stored.generation)))!;
  }

  if (before && before.database !== here.database) return issue(here.database);
  // A copy of a data folder has a Redis of its own, whose records were copied too. All it can share is OpenSearch.
  const sharesOnlySearch = !settings.databaseUrl && !settings.redisUrl && settings.openSearchUrl;
  if (sharesOnlySearch && isOnAnotherServer(stored)) return issue(runOf(here));
  return (await keep()) ?? issue(runOf(here));
}

/**
 * A physical copy looks just like a standby that was promoted. The difference is that its original still runs:
 * after a failover, the holder's leases end or move here, while an original's are renewed.
 */
async function outlastHolder({ here, generation }: StoredSite, lease: Lease): Promise<Claim> {
  let firstEnd: number | undefined;
  for (;;) {
    const claim = await lease.claim("starting", here, generation);
    if (claim.granted || claim.leasedUntil === 0 || claim.leasedUntil > (firstEnd ??= claim.leasedUntil)) return claim;
    await sleep(LOOK_EVERY_MS);
  }
}

/** Finds a copy whose original has left no record in this Redis. */
async function isUnrecordedCopy(db: Queryable, stored: StoredSite, lease: Lease): Promise<boolean> {
  // The original may use another Redis, and still the same OpenSearch.
  if (stored.before) return isOnAnotherServer(stored) && !(await lease.hasHolder());

  // Version 0.1.0 takes no leases, but its gateways listen for wake-ups.
  const { client, prefix } = lease.redis;
  const listeners = await client.publish(`${prefix}wakeups`, "").catch(() => 0);
  return listeners > 0 && !(await lease.hasHolder()) && !(await hasRunningClients(db));
}

function isOnAnotherServer({ before, here }: StoredSite): boolean {
  return before !== null && before.startedAt !== here.startedAt && before.address !== here.address;
}
