import type { Transaction } from "@hotboard/prisma";
import type { Domain } from "@hotboard/subgraph-kit";
import { eraseUser } from "./actions/erase-user.ts";
import { followPosts, linkOnCommit } from "./actions/follow-posts.ts";
import { serveImage } from "./actions/serve-image.ts";
import { sweepImages } from "./actions/sweep.ts";
import { uploadImage } from "./actions/upload-image.ts";
import type { ImageDeps } from "./context.ts";
import { createEncoder } from "./encoder-process.ts";
import { countUnlinkedUses, relinkAll } from "./stores/uses.ts";

export function createImageDomain(deps: ImageDeps): Domain<Transaction> {
  const { db } = deps;
  const linking = linkOnCommit(db);
  const encoder = createEncoder();
  return {
    name: "image",
    routes: [
      { method: "POST", path: /^\/images$/, handle: uploadImage(deps, encoder) },
      { method: "GET", path: /^\/images\//, handle: serveImage(deps) },
    ],
    consumers: [followPosts],
    schedules: [{ name: "sweep-images", everyMs: 600_000, run: () => sweepImages(db) }],
    eraseUser,
    rebuild: () => db.transaction(relinkAll, { long: true }),
    async check() {
      const count = await db.transaction(countUnlinkedUses, { long: true });
      return count === 0 ? [] : [`images: ${count} of their uses in posts are not recorded`];
    },
    async close() {
      linking[Symbol.dispose]();
      encoder[Symbol.dispose]();
    },
  };
}
