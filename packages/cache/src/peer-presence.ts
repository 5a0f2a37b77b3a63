import { randomUUID } from "node:crypto";
import { now } from "@hotboard/core";
import type { Cluster, Redis } from "ioredis";

const KEY = "cache:last-reader";
const SIGN_EVERY_MS = 500;
const REMEMBERED_MS = 3000;

/** Tells whether other processes read through Redis too. Each signs one key now and then, and sees who signed last. */
export class PeerPresence {
  readonly #redis: Redis | Cluster;
  readonly #name = randomUUID();
  #signedAt = -Infinity;
  #seenAt = -Infinity;

  constructor(redis: Redis | Cluster) {
    this.#redis = redis;
  }

  hasPeers(): boolean {
    const time = now();
    // A process that has not been reading cannot know, so it assumes that there are.
    if (time - this.#signedAt > REMEMBERED_MS) this.#seenAt = time;
    if (time - this.#signedAt >= SIGN_EVERY_MS) {
      this.#signedAt = time;
      void this.#sign();
    }
    return time - this.#seenAt < REMEMBERED_MS;
  }

  async #sign(): Promise<void> {
    const last = await this.#redis.set(KEY, this.#name, "PX", REMEMBERED_MS, "GET").catch(() => null);
    if (last !== null && last !== this.#name) this.#seenAt = now();
  }
}
