import { randomUUID } from "node:crypto";
import type { RedisServer } from "./connection.ts";

const PUBLISH_EVERY_MS = 20;

/** Hints that something changed, passed between processes. One may be lost, so nothing may depend on it alone. */
export class Wakeups implements Disposable {
  readonly #redis: RedisServer;
  readonly #channel: string;
  readonly #sender = randomUUID();
  readonly #listeners = new Set<(topics: string[]) => void>();
  readonly #unsent = new Set<string>();
  #timer: NodeJS.Timeout | undefined;
  #subscribed = false;

  constructor(redis: RedisServer) {
    this.#redis = redis;
    this.#channel = `${redis.prefix}wakeups`;
  }

  /** Topics are gathered briefly, so a burst of writes costs one message. */
  publish(topic: string): void {
    this.#unsent.add(topic);
    this.#timer ??= setTimeout(() => this.#flush(), PUBLISH_EVERY_MS);
  }

  /** A listener hears its own process directly, even while Redis is down. */
  listen(listener: (topics: string[]) => void): Disposable {
    if (!this.#subscribed) this.#subscribe();
    this.#listeners.add(listener);
    return { [Symbol.dispose]: () => this.#listeners.delete(listener) };
  }

  #flush(): void {
    const topics = [...this.#unsent];
    this.#unsent.clear();
    this.#timer = undefined;
    this.#redis.client.publish(this.#channel, [this.#sender, ...topics].join(" ")).catch(() => {});
    for (const listener of this.#listeners) listener(topics);
  }

  #subscribe(): void {
    this.#subscribed = true;
    const subscriber = this.#redis.connect({ autoResubscribe: false });
    subscriber.on("ready", () => subscriber.subscribe(this.#channel).catch(() => {}));
    subscriber.on("message", (_channel: string, message: string) => {
      const [sender, ...topics] = message.split(" ");
      if (sender !== this.#sender) for (const listener of this.#listeners) listener(topics);
    });
  }

  [Symbol.dispose](): void {
    clearTimeout(this.#timer);
    if (this.#unsent.size > 0) this.#flush();
  }
}
