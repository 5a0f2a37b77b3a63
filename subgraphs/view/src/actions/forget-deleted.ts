import type { Transaction } from "@hotboard/prisma";
import type { Consumer } from "@hotboard/subgraph-kit";

/** Hourly counts are left to be pruned. */
export const forgetDeleted: Consumer<Transaction> = {
  name: "view-cleanup",
  types: ["article.deleted"],
  async handle(events, tx) {
    await tx.query("DELETE FROM views.article_count WHERE article_id = ANY($1)", [
      events.map(({ articleId }) => articleId),
    ]);
  },
};
