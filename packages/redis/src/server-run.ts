import type { Redis } from "ioredis";
import { loadScript } from "./script.ts";
import type { RedisClient } from "./topology.ts";

/** Defines `serverRun(key)` for a script that is loaded with it. */
export const SERVER_RUN: URL = new URL("./server-run.lua", import.meta.url);

const identify = loadScript<string>(new URL("./identify.lua", import.meta.url), SERVER_RUN);

const MOST_TAGS_TRIED = 2000;

/** Names the present run of each master. It differs after a restart or a failover, when old data may have come back. */
export async function identifyServers(client: RedisClient): Promise<string[]> {
  if (!("nodes" in client)) return [await identify(client, ["run"], [])];
  const runs = await Promise.all(client.nodes("master").map((node) => identifyNode(node, client.options.keyPrefix)));
  return runs.toSorted();
}

/** Every process finds the same key: the first that the node owns. */
async function identifyNode(node: Redis, prefix = ""): Promise<string> {
  for (let tag = 1; ; tag++) {
    try {
      return await identify(node, [`${prefix}{${tag}}:run`], []);
    } catch (error) {
      if (tag === MOST_TAGS_TRIED || !(error as Error).message.startsWith("MOVED")) throw error;
    }
  }
}
