import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { type Log, now } from "@hotboard/core";
import type { RedisOptions } from "ioredis";
import { checkRequirements } from "./requirements.ts";
import { dropIfSilent, LOOK_EVERY_MS } from "./silence.ts";
import { connectTo, type RedisClient } from "./topology.ts";

const COMMAND_TIMEOUT_MS = 1000;
/** On a very busy machine, an attempt to connect can time out although Redis is well. */
const READY_ATTEMPTS = 8;
const TIMED_OUT = /timed ?out/i;
const WHILE_LOADING_MS = 200;
/** The address may lead to the demoted primary for a while yet. */
const LEAVE_EVERY_MS = 1000;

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
  readonly #log: Log;
  readonly #connections = new Set<RedisClient>();
  readonly #watch = setInterval(() => this.#connections.forEach(dropIfSilent), LOOK_EVERY_MS).unref();
  #staysUntil = 0;

  constructor(url: string, siteId: string, log: Log) {
    this.#url = url;
    this.#log = log;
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
    const connection = connectTo(this.#url, { reconnectOnError: (error) => this.#leaveIfDemoted(error), ...options });
    // Each command reports its own failure.
    connection.on("error", () => {});
    this.#connections.add(connection);
    connection.once("end", () => this.#connections.delete(connection));
    return connection;
  }

  /** Rejects once Redis refuses, has kept timing out, or proves unsuitable. The connection keeps trying either way. */
  async ready(): Promise<void> {
    for (; ; await sleep(WHILE_LOADING_MS)) {
      await this.#connected();
      try {
        return await checkRequirements(this.client, `${this.prefix}check`, this.#log);
      } catch (error) {
        if (!(error as Error).message.startsWith("LOADING")) throw error;
      }
    }
  }

  async #connected(): Promise<void> {
    for (let attempt = 1; this.client.status !== "ready"; attempt++) {
      await once(this.client, "ready").catch((error: Error) => {
        if (attempt === READY_ATTEMPTS || !TIMED_OUT.test(error.message)) throw error;
      });
    }
  }

  /** A primary that has been demoted keeps its connections, and tells only those that write. So all of them leave. */
  #leaveIfDemoted({ message }: Error): boolean {
    if (!/\bREADONLY\b/.test(message) || now() < this.#staysUntil) return false;
    this.#staysUntil = now() + LEAVE_EVERY_MS;
    for (const connection of this.#connections) if (connection.status === "ready") connection.disconnect(true);
    return true;
  }

  [Symbol.dispose](): void {
    clearInterval(this.#watch);
    for (const connection of this.#connections) connection.disconnect();
  }
}
