import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { type Log, now } from "@hotboard/core";
import type { Cluster, Redis } from "ioredis";
import type { Entry } from "./entry.ts";

export const LOCK_MS = 1000;
/** A cache that answers more slowly than this is worse than none. */
const PATIENCE_MS = 250;
const PROBE_EVERY_MS = 500;

type Arguments = [keyCount: number, keysAndArguments: (string | number)[]];

interface Scripts {
  claimCacheEntries(...args: Arguments): Promise<[time: number, texts: (string | null)[], taken: number[]]>;
  settleCacheEntries(...args: Arguments): Promise<null>;
}

/** Redis's clock is the one that all processes share, so a stored `readAt` is on it. */
type Stored<Value> = [readAt: number, value: Value | null];

type Reading<Value> = Pick<Entry<Value>, "value" | "readAt">;

export interface Claim<Key, Value> {
  found: Map<Key, Reading<Value>>;
  locked: Set<Key>;
  /** Stores entries that were loaded after this claim was made, and releases its locks. Never rejects. */
  settle(entries: [Key, Entry<Value>][]): Promise<void>;
}

/** The tier that processes share. It only ever saves work: when Redis fails, it steps aside until Redis is back. */
export class RedisTier {
  readonly #redis: (Redis | Cluster) & Scripts;
  readonly #log: Log;
  #failing = false;
  #probedAt = -Infinity;

  constructor(redis: Redis | Cluster, log: Log) {
    const lua = (file: string): string => readFileSync(new URL(file, import.meta.url), "utf8");
    redis.defineCommand("claimCacheEntries", { lua: lua("claim.lua") });
    redis.defineCommand("settleCacheEntries", { lua: lua("settle.lua") });
    this.#redis = redis as typeof redis & Scripts;
    this.#log = log;
  }

  /** Reads `toLock` and `toRead`, and takes whichever locks of the former are free. Undefined without Redis. */
  async claim<Key extends string, Value>(
    cache: string,
    toLock: Key[],
    toRead: Key[],
  ): Promise<Claim<Key, Value> | undefined> {
    if (this.#failing) return void this.#probe();
    // The hash tag puts all of one cache's keys in one slot of a cluster.
    const entryKey = (key: Key): string => `{cache:${cache}}:entry:${key}`;
    const lockKey = (key: Key): string => `{cache:${cache}}:lock:${key}`;
    const keys = [...toLock, ...toRead];
    const names = [...keys.map(entryKey), ...toLock.map(lockKey)];
    const token = randomUUID();
    const sentAt = now();
    const reply = await this.#promptly(
      this.#redis.claimCacheEntries(names.length, [...names, keys.length, token, LOCK_MS]),
    );
    if (!reply) return undefined;

    const [time, texts, taken] = reply;
    const found = new Map<Key, Reading<Value>>();
    for (const [i, text] of texts.entries()) {
      if (text === null) continue;
      const [readAt, value] = JSON.parse(text) as Stored<Value>;
      // Counting from the moment of sending can only make a value look older. One from the future has no known age.
      if (readAt <= time) found.set(keys[i]!, { value, readAt: sentAt - (time - readAt) });
    }
    const locked = new Set(toLock.filter((_, i) => taken[i] === 1));
    return {
      found,
      locked,
      settle: async (entries) => {
        const settled = [...entries.map(([key]) => entryKey(key)), ...[...locked].map(lockKey)];
        if (settled.length === 0) return;
        const values = entries.flatMap(([, { value, readAt, expiresAt }]) => [
          JSON.stringify([time, value] satisfies Stored<Value>),
          time + Math.ceil(expiresAt - readAt),
        ]);
        await this.#promptly(this.#redis.settleCacheEntries(settled.length, [...settled, token, ...values]));
      },
    };
  }

  async #promptly<Reply>(command: Promise<Reply>): Promise<Reply | undefined> {
    const late = Promise.withResolvers<never>();
    // A busy process runs timers before it reads replies that have arrived, so give those one more turn.
    const timer = setTimeout(() => nextTurn().then(() => late.reject(new Error("Redis is slow"))), PATIENCE_MS);
    try {
      return await Promise.race([command, late.promise]);
    } catch (err) {
      this.#log.debug({ err }, "caching without Redis");
      this.#failing = true;
      return undefined;
    } finally {
      clearTimeout(timer);
    }
  }

  /** Runs beside the reads, so that none of them waits to learn that Redis still hangs. */
  async #probe(): Promise<void> {
    if (now() - this.#probedAt < PROBE_EVERY_MS) return;
    this.#probedAt = now();
    if (await this.#promptly(this.#redis.ping())) this.#failing = false;
  }
}
