import type { Lifetime } from "./cache.ts";
import type { Stamp } from "./change-log.ts";

/** A value as its source gave it. `readAt` stays the same through every tier, so ages do not add up. */
export interface Reading<Value> extends Stamp {
  value: Value | null;
  readAt: number;
}

export interface Entry<Value> extends Reading<Value> {
  volatile: boolean;
  /** From here on, one caller refreshes it while the others are still served. */
  staleAt: number;
  expiresAt: number;
}

export interface Expiry {
  lifetimes: Record<Lifetime, { logicalMs: number; physicalMs: number }>;
  /** The largest part of a lifetime that is cut off at random, so that keys loaded together expire apart. */
  jitter: number;
}

export const EXPIRY: Expiry = {
  lifetimes: {
    content: { logicalMs: 240_000, physicalMs: 300_000 },
    volatile: { logicalMs: 1000, physicalMs: 1900 },
  },
  jitter: 0.1,
};

/** Absence is always volatile, because creating a thing appends no change. */
export function toEntry<Value>(reading: Reading<Value>, lifetime: Lifetime, expiry: Expiry): Entry<Value> {
  const { value, n, tags, readAt } = reading;
  const volatile = value === null || lifetime === "volatile";
  const { logicalMs, physicalMs } = expiry.lifetimes[volatile ? "volatile" : "content"];
  const share = 1 - Math.random() * expiry.jitter;
  return {
    value,
    n,
    tags,
    readAt,
    volatile,
    staleAt: readAt + logicalMs * share,
    expiresAt: readAt + physicalMs * share,
  };
}
