export type * from "./domain.ts";
export * from "./guards.ts";
export * from "./loader.ts";
export * from "./paging.ts";
export * from "./references.ts";
export * from "./schema.ts";
export * from "./subgraph.ts";
export * from "./http/host.ts";
export * from "./http/remote.ts";
