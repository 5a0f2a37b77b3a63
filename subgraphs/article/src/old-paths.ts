import type { Queryable } from "@hotboard/prisma";
import type { Route } from "@hotboard/subgraph-kit";

/** Sends the path that an imported article used to have to its new home. */
export function oldPathRoutes(_db: Queryable): Route[] {
  return [];
}
