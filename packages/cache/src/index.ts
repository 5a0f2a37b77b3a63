export * from "./cache.ts";
export * from "./change-log.ts";
export * from "./coalescing-cache.ts";
