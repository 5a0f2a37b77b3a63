import { randomUUID } from "node:crypto";
import { isOutage, Pump } from "@hotboard/core";
import { identifyServers, loadScript } from "@hotboard/redis";
import type { WorkerDeps } from "./deps.ts";

const claimRefill = loadScript<number>(new URL("./claim-refill.lua", import.meta.url));
const finishRefill = loadScript<null>(new URL("./finish-refill.lua", import.meta.url));

const MARKER = "filled";
/** Renewed by each check. A refill whose worker died, or that failed, starts again after this long. */
const CLAIM_MS = 5000;

export interface Refiller {
  /** Starts a refill in the background if Redis is new, emptied or rolled back. */
  check(): Promise<void>;
  stop(): Promise<void>;
}

export function createRefiller({ redis, domains, log }: WorkerDeps): Refiller {
  let held: { identity: string; claim: string } | undefined;
  let stopped = false;

  const pump = new Pump(async () => {
    const working = held!;
    let filled = true;
    // One domain's failure must not leave the others empty.
    for (const domain of domains) {
      if (stopped) return 0;
      await domain.refillRedis?.().catch((err) => {
        filled = false;
        if (!stopped) log[isOutage(err) ? "warn" : "error"]({ err, domain: domain.name }, "could not refill Redis");
      });
    }
    if (filled) await finishRefill(redis.client, [MARKER], [working.identity, working.claim]).catch(() => {});
    if (held === working) held = undefined;
    return 0;
  });

  return {
    async check() {
      // A marker from a snapshot or a former primary names another run, so it never matches.
      const identity = `[${await identifyServers(redis.client)}]`;
      const claim = `${identity} ${randomUUID()}`;
      if (!(await claimRefill(redis.client, [MARKER], [identity, held?.claim ?? "", claim, CLAIM_MS]))) return;
      log.debug("Redis is new or has lost data; refilling it");
      held = { identity, claim };
      pump.call();
    },
    stop() {
      stopped = true;
      return pump.stop();
    },
  };
}
