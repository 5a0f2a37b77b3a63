import { createLog, openHotboard } from "@hotboard/cli";
import { readSettings } from "@hotboard/core";
import { appendEvent } from "@hotboard/prisma";
import { startWorkers } from "@hotboard/workers";
import { createStores } from "../support/site.ts";

/** Real stores and real workers around a domain that the test writes. */
export async function startRig(domain) {
  const stores = await createStores();
  const hotboard = stores.stack.use(await openHotboard(readSettings(stores.env), createLog({ logLevel: "silent" })));
  const { db } = hotboard;
  db.routeEvents(domain.consumers ?? []);
  return {
    ...stores,
    db,
    hotboard,
    redis: hotboard.redis.client,
    work: async () => stores.stack.use(await startWorkers({ ...hotboard, domains: [{ name: "test", ...domain }] })),
    append: (...ids) =>
      db.transaction(async (tx) => {
        for (const id of ids) appendEvent(tx, { type: "article.liked", articleId: String(id) });
      }),
  };
}

/** A consumer that notes the articles that it has handled. `before` may throw or wait. */
export function recorder(name, before = (_ids) => {}) {
  const handled = [];
  return {
    name,
    types: ["article.liked"],
    handled,
    async handle(events) {
      const ids = events.map(({ articleId }) => Number(articleId));
      await before(ids);
      handled.push(...ids);
    },
  };
}

export const range = (length) => Array.from({ length }, (_, i) => i + 1);
