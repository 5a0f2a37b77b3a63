import { now, type UserId } from "@hotboard/core";
import pLimit from "p-limit";
import type { Feed, FeedDeps, Subscriber } from "./feed.ts";
import { StateFeed } from "./state-feed.ts";
import { StreamFeed } from "./stream-feed.ts";
import type { Twin } from "./twin.ts";

const RUNS_AT_ONCE = 16;
const REFRESH_AFTER_MS = 5000;
/** With very many feeds, each is refreshed less often instead of the gateway doing more. */
const REFRESHES_PER_CALL = 25;

/** Every live operation on this gateway, found by what it asks and by what wakes it. */
export class Feeds {
  readonly #deps: FeedDeps;
  /** The one that has waited longest for a refresh comes first. */
  readonly #byKey = new Map<string, Feed>();
  readonly #byTopic = new Map<string, Set<Feed>>();

  constructor(deps: Omit<FeedDeps, "lanes">) {
    this.#deps = { ...deps, lanes: { crowd: pLimit(RUNS_AT_ONCE), solo: pLimit(RUNS_AT_ONCE) } };
  }

  get counts(): { feeds: number; subscribers: number } {
    const subscribers = this.#byKey.values().reduce((sum, feed) => sum + feed.subscribers.size, 0);
    return { feeds: this.#byKey.size, subscribers };
  }

  join(twin: Twin, viewerId: UserId | undefined, subscriber: Subscriber): Disposable {
    const topic = twin.topic.replace("{viewer}", viewerId ?? "");
    const key = JSON.stringify([twin.query, twin.variables, topic, twin.shared ? null : viewerId]);
    const feed = this.#byKey.get(key) ?? new (twin.stream ? StreamFeed : StateFeed)(twin, this.#deps);
    const neighbours = this.#byTopic.get(topic) ?? new Set();
    this.#byKey.set(key, feed);
    this.#byTopic.set(topic, neighbours.add(feed));
    feed.subscribers.add(subscriber);
    feed.wake();
    return {
      [Symbol.dispose]: () => {
        if (!feed.subscribers.delete(subscriber) || feed.subscribers.size > 0) return;
        void feed.stop();
        this.#byKey.delete(key);
        neighbours.delete(feed);
        if (neighbours.size === 0) this.#byTopic.delete(topic);
      },
    };
  }

  wake(topic: string): void {
    for (const feed of this.#byTopic.get(topic) ?? []) feed.wake();
  }

  /** Call after the change feed has been synced. */
  wakeOutdated(): void {
    for (const feed of this.#byKey.values()) if (feed.isOutdated()) feed.wake();
  }

  /** Wakes feeds that have been quiet for a while, in case a wake-up was lost. */
  refresh(): void {
    const quiet = this.#byKey.entries().filter(([, feed]) => now() - feed.ranAt > REFRESH_AFTER_MS);
    for (const [key, feed] of quiet.take(REFRESHES_PER_CALL).toArray()) {
      this.#byKey.delete(key);
      this.#byKey.set(key, feed);
      feed.wake();
    }
  }
}
