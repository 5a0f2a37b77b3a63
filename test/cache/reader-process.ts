// One of several processes that read the same key. Its value is the number of the load that fetched it.
import { setTimeout as sleep } from "node:timers/promises";
import { ChangeFeed, createCaches } from "@hotboard/cache";
import { ReadScope } from "@hotboard/core";
import { RedisServer } from "@hotboard/redis";
import { pino } from "pino";
import { runSql } from "../support/database.ts";

const { DATABASE_URL, REDIS_URL } = process.env;
const log = pino({ level: "silent" });
const redis = new RedisServer(REDIS_URL, "stampede", log);
await redis.ready();
const cache = createCaches(
  { changes: new ChangeFeed(async () => ({})), redis: redis.client, log },
  { logicalMs: 3000, physicalMs: 6000 },
)({
  name: "popular",
  aged: "shared",
  async load([key]) {
    const [{ load }] = await runSql(DATABASE_URL, "SELECT nextval('loads')::int AS load, pg_sleep(0.2)");
    return new Map([[key, load]]);
  },
});

process.on("disconnect", () => redis[Symbol.dispose]());
process.on("message", async ({ above }) => {
  for (;;) {
    const [value] = await Promise.all(Array.from({ length: 100 }, () => cache.get("key", new ReadScope())));
    if (value > above) return void process.send(value);
    await sleep(10);
  }
});
process.send("ready");
