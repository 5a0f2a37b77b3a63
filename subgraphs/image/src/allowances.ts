import { HotboardError } from "@hotboard/core";
import type { RateLimits } from "@hotboard/redis";
import type { Uploader } from "./slots.ts";

const MIB = 1024;

/** An address gets a fifth of the encoder's time, however many accounts it has. */
const ALLOWANCES = {
  encodingMs: { name: "milliseconds of image encoding", seconds: 300, member: 40_000, address: 60_000 },
  receivedKib: { name: "KiB of uploads", seconds: 300, member: 200 * MIB, address: 400 * MIB },
  storedKib: { name: "KiB of new images", seconds: 86_400, member: 1024 * MIB, address: 4096 * MIB },
};

type Resource = keyof typeof ALLOWANCES;

export interface Allowances {
  /** Rejects with RATE_LIMITED if this resource, or by default any, is used up. */
  require(uploader: Uploader, resource?: Resource): Promise<void>;
  /** What has been spent is known only afterwards, so going over refuses the next upload and not this one. */
  charge(uploader: Uploader, resource: Resource, amount: number): Promise<void>;
}

export function createAllowances(rateLimits: RateLimits): Allowances {
  const all = Object.entries(ALLOWANCES).flatMap(([resource, { name, seconds, ...points }]) =>
    (["member", "address"] as const).map((payer) => ({
      resource,
      payer,
      limit: rateLimits({ name: `${name} for this ${payer}`, seconds, points: points[payer] }),
    })),
  );
  const spend = (uploader: Uploader, amount: number, only?: Resource): Promise<void>[] =>
    all
      .filter(({ resource }) => resource === (only ?? resource))
      .map(({ payer, limit }) => limit.spend(uploader[payer], Math.ceil(amount)));
  return {
    async require(uploader, resource) {
      await Promise.all(spend(uploader, 0, resource));
    },
    async charge(uploader, resource, amount) {
      await Promise.all(spend(uploader, amount, resource).map((spending) => spending.catch(unlessRateLimited)));
    },
  };
}

/** Throws any other error again. */
export function unlessRateLimited(error: unknown): HotboardError {
  if (error instanceof HotboardError && error.extensions.code === "RATE_LIMITED") return error;
  throw error;
}
