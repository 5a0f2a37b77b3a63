export * from "./admission-filter.ts";
export * from "./cache.ts";
export * from "./change-feed.ts";
export * from "./create-caches.ts";
export { EXPIRY } from "./entry.ts";
