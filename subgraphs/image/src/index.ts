import type { Caches } from "@hotboard/cache";
import type { Settings } from "@hotboard/core";
import type { Database, Transaction } from "@hotboard/prisma";
import type { RateLimits } from "@hotboard/redis";
import type { Domain } from "@hotboard/subgraph-kit";
import { serveImage } from "./actions/serve-image.ts";
import { sweepImages } from "./actions/sweep-images.ts";
import { uploadImage } from "./actions/upload-image.ts";
import { followPosts, linkOnCommit } from "./follow-posts.ts";
import { countUnlinkedUses, relinkAll } from "./stores/uses.ts";

export interface ImageDeps {
  db: Database;
  caches: Caches;
  rateLimits: RateLimits;
  settings: Settings;
}

export function createImageDomain(deps: ImageDeps): Domain<Transaction> {
  const { db } = deps;
  const linking = linkOnCommit(db);
  return {
    name: "image",
    routes: [
      { method: "POST", path: /^\/images$/, handle: uploadImage(deps) },
      { method: "GET", path: /^\/images\//, handle: serveImage(deps) },
    ],
    consumers: [followPosts],
    schedules: [{ name: "sweep-images", everyMs: 600_000, run: () => sweepImages(db) }],
    async eraseUser(tx, userId) {
      await tx.orm.image.Image.where({ ownerId: BigInt(userId) }).deleteAndCount();
    },
    rebuild: () => db.transaction(relinkAll, { long: true }),
    async check() {
      const count = await db.transaction(countUnlinkedUses, { long: true });
      return count === 0 ? [] : [`images: ${count} of their uses in posts are not recorded`];
    },
    close: async () => linking[Symbol.dispose](),
  };
}
