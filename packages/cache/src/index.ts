export * from "./cache.ts";
export * from "./change-log.ts";
export * from "./create-caches.ts";
export * from "./drop-oldest.ts";
export { EXPIRY } from "./entry.ts";
export * from "./size-of.ts";
