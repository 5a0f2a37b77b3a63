import { createHmac } from "node:crypto";
import { HotboardError, type Siblings, Spending } from "@hotboard/core";
import { RateLimiterMemory, RateLimiterRedis, RateLimiterRes } from "rate-limiter-flexible";
import type { RedisClient } from "./topology.ts";

export interface RateRule {
  /** Finishes "Too many …", and keeps this rule's counts apart from the others'. */
  name: string;
  points: number;
  seconds: number;
  /** Counted in memory, together with any sibling processes, for work that costs less than a trip to Redis. */
  perProcess?: boolean;
}

export interface RateLimit {
  /** Rejects with RATE_LIMITED once the key has spent its points. */
  spend(key: string, points?: number): Promise<void>;
  refund(key: string, points?: number): Promise<void>;
}

export type RateLimits = (rule: RateRule) => RateLimit;

const UNLIMITED: RateLimit = { spend: async () => {}, refund: async () => {} };

/** Limits are shared through Redis, and hold per process while it is down. */
export function createRateLimits(redis: RedisClient, factor: number, secret: string, siblings?: Siblings): RateLimits {
  if (factor === Infinity) return () => UNLIMITED;
  return ({ name, points, seconds, perProcess }) => {
    const options = { keyPrefix: `rate:${name.replaceAll(" ", "-")}`, points: points * factor, duration: seconds };
    function tooMany(waitMs: number): HotboardError {
      const retryAfterSeconds = Math.max(1, Math.ceil(waitMs / 1000));
      const message = `Too many ${name}: the limit is ${options.points} in ${seconds} s. Try again in ${retryAfterSeconds} s.`;
      return new HotboardError("RATE_LIMITED", message, { retryAfterSeconds });
    }

    if (perProcess) {
      const spending =
        siblings?.spending(name, options.points, seconds) ??
        new Spending({ limit: options.points, seconds, shareFrom: Infinity });
      return {
        async spend(key, cost = 1) {
          const waitMs = spending.spend(key, cost);
          if (waitMs > 0) throw tooMany(waitMs);
        },
        refund: async (key, cost = 1) => spending.refund(key, cost),
      };
    }

    const limiter = new RateLimiterRedis({
      ...options,
      storeClient: redis,
      insuranceLimiter: new RateLimiterMemory(options),
    });
    // A key may be an address, which must not reach Redis or its snapshots.
    const slotOf = (key: string): string => createHmac("sha256", secret).update(key).digest("base64url");
    return {
      async spend(key, cost = 1) {
        try {
          await limiter.consume(slotOf(key), cost);
        } catch (refusal) {
          throw refusal instanceof RateLimiterRes ? tooMany(refusal.msBeforeNext) : refusal;
        }
      },
      async refund(key, cost = 1) {
        await limiter.reward(slotOf(key), cost);
      },
    };
  };
}
