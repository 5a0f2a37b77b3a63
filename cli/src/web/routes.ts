import type { Route, Subgraph } from "@hotboard/subgraph-kit";
import type { Platform } from "../platform.ts";

/** Serves the web app, after every domain's routes. */
export function createWebRoutes(_deps: Platform & { subgraphs: Subgraph[] }): Route[] {
  return [];
}
