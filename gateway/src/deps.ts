import type { ChangeFeed } from "@hotboard/cache";
import type { Authenticate, Log, Settings, Siblings } from "@hotboard/core";
import type { RateLimits, Wakeups } from "@hotboard/redis";
import type { Route, Subgraph } from "@hotboard/subgraph-kit";
import type { RequestReport } from "./engine.ts";

export interface GatewayDeps {
  settings: Settings;
  subgraphs: Subgraph[];
  /** Tried in order for any path that is not the gateway's own. */
  routes: Route[];
  authenticate: Authenticate;
  db: { pool: { reach(): Promise<void> } };
  changes: ChangeFeed;
  rateLimits: RateLimits;
  wakeups: Wakeups;
  siblings?: Siblings | undefined;
  log: Log;
  onRequest?(report: RequestReport): void;
}
