import type { Transaction } from "@hotboard/prisma";
import type { Consumer } from "@hotboard/subgraph-kit";
import { deleteCounts } from "../stores/counts.ts";

/** Hourly counts are left to be pruned. */
export const forgetDeleted: Consumer<Transaction> = {
  name: "view-cleanup",
  types: ["article.deleted"],
  handle: (events, tx) =>
    deleteCounts(
      tx,
      events.map(({ articleId }) => articleId),
    ),
};
