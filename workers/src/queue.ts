import type { RedisServer } from "@hotboard/redis";
import type { Queue } from "bullmq";

export const QUEUE = "jobs";

/** The hash tag keeps all of BullMQ's keys on one node of a cluster. */
export const queuePrefix = (redis: RedisServer): string => `${redis.prefix}{jobs}`;

export const drainJobName = (consumer: string): string => `drain-${consumer}`;

/** For adding jobs. While Redis is down or hangs, its commands fail instead of piling up. */
export async function openQueue(redis: RedisServer): Promise<Queue & AsyncDisposable> {
  // Slow to load, and most commands add no job.
  const { Queue } = await import("bullmq");
  const connection = redis.connect({ enableOfflineQueue: false, maxRetriesPerRequest: 0, commandTimeout: 2000 });
  const queue = new Queue(QUEUE, {
    connection,
    prefix: queuePrefix(redis),
    // BullMQ asks only once, and a queue whose question failed never works again.
    skipVersionCheck: true,
    streams: { events: { maxLen: 100 } },
  });
  // Each command reports its own failure.
  queue.on("error", () => {});
  return Object.assign(queue, {
    async [Symbol.asyncDispose]() {
      await queue.close();
      connection.disconnect();
    },
  });
}
