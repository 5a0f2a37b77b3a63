import type { Transaction } from "@hotboard/prisma";
import type { EraseUser } from "@hotboard/subgraph-kit";
import { KINDS } from "../kinds.ts";
import { writeIntents } from "../stores/likes.ts";

/** A like says something about a person, so it goes whether or not their posts stay. */
export const eraseUser: EraseUser<Transaction> = async (tx, userId) => {
  for (const kind of KINDS) {
    const liked = await tx.query<{ id: string }>(
      `SELECT ${kind}_id AS id FROM likes.${kind}_count
       WHERE ${kind}_id = ANY(ARRAY(SELECT ${kind}_id FROM likes.${kind}_like WHERE user_id = $1))
       ORDER BY ${kind}_id FOR UPDATE`,
      [userId],
    );
    const intents = liked.map(({ id }) => ({ id, userId, liked: false }));
    if (intents.length > 0) await writeIntents(tx, kind, intents);
  }
};
