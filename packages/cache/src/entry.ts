import type { Stamp } from "./change-feed.ts";

export interface Entry<Value> extends Stamp {
  value: Value | null;
  /** When an aged value left its source. It stays the same through every tier, so ages do not add up. Else Infinity. */
  readAt: number;
  /** From here on, one caller refreshes it while the others are still served. */
  staleAt: number;
  expiresAt: number;
}

/** The life of an aged value. */
export interface Expiry {
  logicalMs: number;
  physicalMs: number;
  /** The largest part of a life that is cut off at random, so that keys loaded together expire apart. */
  jitter: number;
}

export const EXPIRY: Expiry = { logicalMs: 1000, physicalMs: 1900, jitter: 0.1 };

export function toEntry<Value>(value: Value | null, stamp: Stamp, readAt: number, expiry: Expiry): Entry<Value> {
  const share = 1 - Math.random() * expiry.jitter;
  const staleAt = readAt + expiry.logicalMs * share;
  const expiresAt = readAt + expiry.physicalMs * share;
  return { value, version: stamp.version, tags: stamp.tags, readAt, staleAt, expiresAt };
}
