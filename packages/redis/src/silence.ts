import type { Redis } from "ioredis";
import type { RedisClient } from "./topology.ts";

export const LOOK_EVERY_MS = 500;
const MOST_SILENT_LOOKS = 4;

const silences = new WeakMap<Redis["stream"], { bytesRead: number; looks: number }>();

/**
 * Call it every `LOOK_EVERY_MS`. It drops a socket that owes replies and has been silent for 2 s, so that ioredis
 * connects again. Time is counted in looks, between which sockets are read: a plain timer, such as ioredis's
 * `socketTimeout`, blames Redis whenever this process has been too busy to read.
 */
export function dropIfSilent(client: RedisClient): void {
  for (const { stream, commandQueue } of "nodes" in client ? client.nodes() : [client]) {
    if (!stream) continue;
    const silence = silences.get(stream);
    if (commandQueue.length === 0) silences.delete(stream);
    else if (silence?.bytesRead !== stream.bytesRead) silences.set(stream, { bytesRead: stream.bytesRead, looks: 0 });
    else if (++silence.looks === MOST_SILENT_LOOKS) stream.destroy(new Error("Connection timed out"));
  }
}
