import { isOutage, type Log } from "@hotboard/core";
import { identifyServers } from "./server-run.ts";
import type { RedisClient } from "./topology.ts";

/** Redis 7 was the first to take a script with flags. */
const NEEDS_VERSION_7 = "#!lua flags=no-writes\nreturn 1";

/** Rejects in one line if Hotboard cannot keep its promises on this server. One that is only full or read-only passes. */
export async function checkRequirements(client: RedisClient, channel: string, log: Log): Promise<void> {
  try {
    await client.eval(NEEDS_VERSION_7, 0);
    await identifyServers(client);
  } catch (cause) {
    const { message } = cause as Error;
    if (message.startsWith("LOADING")) throw cause;
    if (!isOutage(cause)) throw new Error(describeRefusal(message), { cause });
  }
  const [published, memory] = await Promise.allSettled([client.publish(channel, ""), client.info("memory")]);
  if (published.status === "rejected" && published.reason.message.startsWith("NOPERM")) {
    log.warn('Pushes from other processes will be late. Allow the Redis user the channels "&hotboard:*".');
  }
  const policy = memory.status === "fulfilled" && /^maxmemory_policy:(?!noeviction)(\S+)/m.exec(memory.value)?.[1];
  if (policy) log.warn(`Redis may evict views and jobs. Set its maxmemory-policy to noeviction; it is ${policy}.`);
}

function describeRefusal(message: string): string {
  if (message.includes("Error compiling script")) return "Hotboard needs Redis 7 or later, or Valkey.";
  if (!/NOPERM|can't run this command/.test(message)) return message;
  return `${message.replace(/ script: .*/, "")}. Allow this user "~hotboard:* &hotboard:* +@all -@dangerous".`;
}
