import type { Transaction } from "@hotboard/prisma";
import type { Consumer } from "@hotboard/subgraph-kit";
import type { Kind } from "../kinds.ts";

/** Deletion is final, so the event alone is enough to act on. What is only removed keeps its likes. */
export const forgetDeleted: Consumer<Transaction> = {
  name: "like-cleanup",
  types: ["article.deleted", "comment.deleted"],
  async handle(events, tx) {
    const articleIds = events.flatMap((event) => (event.type === "article.deleted" ? event.articleId : []));
    const commentIds = events.flatMap((event) => (event.type === "comment.deleted" ? event.commentId : []));
    const orphans = await tx.query<{ id: string }>(
      "SELECT comment_id AS id FROM likes.comment_count WHERE article_id = ANY($1)",
      [articleIds],
    );
    await forget(tx, "article", articleIds);
    await forget(tx, "comment", [...commentIds, ...orphans.map(({ id }) => id)]);
  },
};

async function forget(tx: Transaction, kind: Kind, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  await tx.query(`SELECT FROM likes.${kind}_count WHERE ${kind}_id = ANY($1) ORDER BY ${kind}_id FOR UPDATE`, [ids]);
  for (const table of kind === "article" ? ["count", "like", "hour"] : ["count", "like"]) {
    await tx.query(`DELETE FROM likes.${kind}_${table} WHERE ${kind}_id = ANY($1)`, [ids]);
  }
}
