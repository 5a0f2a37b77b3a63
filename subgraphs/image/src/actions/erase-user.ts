import type { Transaction } from "@hotboard/prisma";
import type { EraseUser } from "@hotboard/subgraph-kit";

/** A picture may show its owner, so it goes whether or not their posts stay. */
export const eraseUser: EraseUser<Transaction> = async (tx, userId) => {
  await tx.orm.image.Image.where({ ownerId: BigInt(userId) }).deleteAndCount();
};
