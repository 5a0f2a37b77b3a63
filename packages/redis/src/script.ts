import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { RedisClient } from "./topology.ts";

export type Script<Result> = (redis: RedisClient, keys: string[], args: (string | number)[]) => Promise<Result>;

/** A Lua file, called by its hash and sent whole only when the server lacks it. */
export function loadScript<Result>(file: URL): Script<Result> {
  const source = readFileSync(file, "utf8");
  const sha = hash("sha1", source);
  return async (redis, keys, args) => {
    try {
      return (await redis.evalsha(sha, keys.length, [...keys, ...args] as never)) as Result;
    } catch (error) {
      if (!(error instanceof Error && error.message.startsWith("NOSCRIPT"))) throw error;
      return (await redis.eval(source, keys.length, [...keys, ...args] as never)) as Result;
    }
  };
}
