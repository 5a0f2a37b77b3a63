import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { RedisClient } from "./topology.ts";

export type Script<Result> = (redis: RedisClient, keys: string[], args: (string | number)[]) => Promise<Result>;

/** A Lua file, called by its hash and sent whole only when the server lacks it. It may call the functions of `library`. */
export function loadScript<Result>(file: URL, library?: URL): Script<Result> {
  const functions = library ? readFileSync(library, "utf8") : "";
  const source = readFileSync(file, "utf8").replace(/^(#!.*\n)?/, (flags) => flags + functions);
  const sha = hash("sha1", source);
  return async (redis, keys, args) => {
    gatherWrites(redis);
    try {
      return (await redis.evalsha(sha, keys.length, [...keys, ...args] as never)) as Result;
    } catch (error) {
      if (!(error instanceof Error && error.message.startsWith("NOSCRIPT"))) throw error;
      return (await redis.eval(source, keys.length, [...keys, ...args] as never)) as Result;
    }
  };
}

/** Commands that are sent side by side leave in one system call, and their replies come back in one. */
function gatherWrites(redis: RedisClient): void {
  const stream = "stream" in redis ? redis.stream : undefined;
  if (!stream || stream.writableCorked) return;
  stream.cork();
  process.nextTick(() => stream.uncork());
}
