import { once } from "node:events";
import type { Log } from "@hotboard/core";
import type { RedisOptions } from "ioredis";
import { dropIfSilent, LOOK_EVERY_MS } from "./silence.ts";
import { connectTo, type RedisClient } from "./topology.ts";

const COMMAND_TIMEOUT_MS = 1000;
/** On a very busy machine, an attempt to connect can time out although Redis is well. */
const READY_ATTEMPTS = 8;
const TIMED_OUT = /timed ?out/i;

/** While Redis is down or hangs, commands fail at once instead of queueing, and none is ever sent twice. */
const FAIL_FAST: RedisOptions = {
  enableOfflineQueue: false,
  autoResendUnfulfilledCommands: false,
  maxRetriesPerRequest: 0,
  commandTimeout: COMMAND_TIMEOUT_MS,
};

/** One site's way into Redis. Every connection that it opens closes with it. */
export class RedisServer implements Disposable {
  /** Starts every key and channel of the site. */
  readonly prefix: string;
  /** The shared connection. It adds the prefix to keys. */
  readonly client: RedisClient;
  readonly #url: string;
  readonly #connections = new Set<RedisClient>();
  readonly #watch = setInterval(() => this.#connections.forEach(dropIfSilent), LOOK_EVERY_MS).unref();

  constructor(url: string, siteId: string, log: Log) {
    this.#url = url;
    this.prefix = `hotboard:${siteId}:`;
    this.client = this.connect({ ...FAIL_FAST, keyPrefix: this.prefix });
    let up: boolean | undefined;
    this.client.on("reconnecting", () => {
      if (up) log.warn("Redis is unreachable; reconnecting");
      up &&= false;
    });
    this.client.on("ready", () => {
      if (up === false) log.info("Redis is back");
      up = true;
    });
  }

  /** A further connection, without the prefix, for subscribing or for BullMQ. */
  connect(options: RedisOptions = {}): RedisClient {
    const connection = connectTo(this.#url, options);
    // Each command reports its own failure.
    connection.on("error", () => {});
    this.#connections.add(connection);
    connection.once("end", () => this.#connections.delete(connection));
    return connection;
  }

  /** Rejects once Redis refuses, or has kept timing out. The connection keeps trying either way. */
  async ready(): Promise<void> {
    for (let attempt = 1; this.client.status !== "ready"; attempt++) {
      await once(this.client, "ready").catch((error: Error) => {
        if (attempt === READY_ATTEMPTS || !TIMED_OUT.test(error.message)) throw error;
      });
    }
  }

  [Symbol.dispose](): void {
    clearInterval(this.#watch);
    for (const connection of this.#connections) connection.disconnect();
  }
}
