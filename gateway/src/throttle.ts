import type { Caller } from "@hotboard/core";
import type { RateLimit, RateLimits } from "@hotboard/redis";
import type { Operation } from "./engine.ts";
import { type Allowance, bucketAllowances, requestAllowance } from "./limits.ts";

interface Limits {
  user: RateLimit;
  address: RateLimit;
}

/** Spends callers' rate limits. Both methods reject with RATE_LIMITED. */
export class Throttle {
  readonly #requests: Limits;
  readonly #buckets: Map<string, Limits>;

  constructor(rateLimits: RateLimits) {
    const limitsOf = ({ name, perUser, perAddress, ...rule }: Allowance): Limits => ({
      user: rateLimits({ ...rule, name: `${name} from this account`, points: perUser }),
      address: rateLimits({ ...rule, name: `${name} from this address`, points: perAddress }),
    });
    this.#requests = limitsOf(requestAllowance);
    this.#buckets = new Map(Object.entries(bucketAllowances).map(([bucket, rule]) => [bucket, limitsOf(rule)]));
  }

  /** Comes before parsing and before checking a token, so that failing at either is not free. */
  request(address: string): Promise<void> {
    return this.#requests.address.spend(address);
  }

  /** What an operation costs beyond its request. The user pays first, to spare their neighbours' shared allowance. */
  async operation({ selection }: Operation, { viewer, address }: Caller): Promise<void> {
    if (viewer) await this.#requests.user.spend(viewer.id);
    for (const [bucket, points] of selection.buckets) {
      const limits = this.#buckets.get(bucket)!;
      if (viewer) await limits.user.spend(viewer.id, points);
      await limits.address.spend(address, points);
    }
  }
}
