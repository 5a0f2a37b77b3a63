import type { Transaction } from "@hotboard/prisma";
import type { Domain } from "@hotboard/subgraph-kit";
import { eraseUser } from "./actions/erase-user.ts";
import { notifier } from "./actions/notify.ts";
import { sweepNotifications } from "./actions/sweep.ts";
import { createContext, createStores, type NotificationDeps } from "./context.ts";
import { resolvers } from "./resolvers.ts";

export function createNotificationDomain(deps: NotificationDeps): Domain<Transaction> {
  const stores = createStores(deps);
  return {
    name: "notification",
    graph: {
      schemaFile: new URL("../schema.graphql", import.meta.url),
      resolvers,
      context: (request) => createContext(stores, request),
    },
    consumers: [notifier(stores.wake)],
    schedules: [{ name: "prune-notifications", everyMs: 600_000, run: () => sweepNotifications(stores.db) }],
    eraseUser,
  };
}
