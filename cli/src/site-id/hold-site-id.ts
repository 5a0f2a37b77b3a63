import { type Log, Pump } from "@hotboard/core";
import { type Database, readSite } from "@hotboard/prisma";
import type { ClaimedId } from "./claim-site-id.ts";
import { RENEW_EVERY_MS } from "./lease.ts";

/** One refusal may rest on an answer that PostgreSQL gave just before it failed over. */
const REFUSALS_TO_LOSE = 2;

export interface HeldId extends AsyncDisposable {
  /** Aborts once the id is another database's. The process must then stop, and its successor gets another id. */
  lost: AbortSignal;
}

/** Renews the lease while PostgreSQL answers, and carries the id across a failover or a restore. */
export function holdSiteId(db: Database, { id, lease, generation }: ClaimedId, log: Log): HeldId {
  const losing = new AbortController();
  let refusals = 0;
  let stopped = false;

  async function renew(): Promise<boolean> {
    const stored = await readSite(db);
    if (!stored || stopped) return true;
    // Any other id in the row came with a dump of another database, and is overwritten.
    if (stored.id !== id && stored.before?.database === stored.here.database) return false;
    const claim = await lease.claim("running", stored.here, Math.max(generation, stored.generation));
    if (claim.granted) await lease.record(db, stored, id, (generation = claim.generation));
    return claim.granted;
  }

  const pump = new Pump(async () => {
    try {
      refusals = (await renew()) ? 0 : refusals + 1;
    } catch (err) {
      log.debug({ err }, "could not renew the lease on the site's id");
    }
    if (refusals < REFUSALS_TO_LOSE) pump.call();
    else losing.abort(new Error("Another copy of this database now has its Redis keys. Start again to get new ones."));
    return RENEW_EVERY_MS;
  });
  const first = setTimeout(() => pump.call(), RENEW_EVERY_MS);

  return {
    lost: losing.signal,
    async [Symbol.asyncDispose]() {
      stopped = true;
      clearTimeout(first);
      void pump.stop();
      await lease.release();
    },
  };
}
