export * from "./connection.ts";
export * from "./rate-limit.ts";
export * from "./script.ts";
export * from "./server-run.ts";
export * from "./wakeups.ts";
export type { RedisClient } from "./topology.ts";
