export * from "./backlog.ts";
export type { WorkerDeps } from "./deps.ts";
export * from "./drain.ts";
export { listSetAsideEvents, retrySetAsideEvents, type SetAsideEvent } from "./failed-events.ts";
export * from "./relay.ts";
export * from "./workers.ts";
