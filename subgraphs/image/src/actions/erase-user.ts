import type { Transaction } from "@hotboard/prisma";
import type { EraseUser } from "@hotboard/subgraph-kit";
import { linkPostsBy } from "../stores/uses.ts";

/**
 * Posts that stay keep their images, which then have no owner and last as long as those posts do. This must run before
 * the posts lose their author, since a use that is not recorded by then never can be.
 */
export const eraseUser: EraseUser<Transaction> = async (tx, userId, mode) => {
  if (mode === "KEEP_POSTS") {
    await linkPostsBy(tx, userId);
    await tx.query(
      `UPDATE image.image i SET owner_id = 0
       WHERE owner_id = $1 AND (SELECT 1 FROM image.holder WHERE image_id = i.id LIMIT 1) IS NOT NULL`,
      [userId],
    );
  }
  await tx.orm.image.Image.where({ ownerId: BigInt(userId) }).deleteAndCount();
};
