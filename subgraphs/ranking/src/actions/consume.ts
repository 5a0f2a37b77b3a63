import { type DomainEvent, topics } from "@hotboard/core";
import type { Announcements, Transaction } from "@hotboard/prisma";
import type { Consumer } from "@hotboard/subgraph-kit";
import type { Stores } from "../context.ts";
import { lockState } from "../stores/state.ts";
import { rescore } from "./rescore.ts";

/** Two queues, so that the backlog of a large import or deletion does not hold up today's likes. */
export function rankingConsumers(stores: Stores): Consumer<Transaction>[] {
  // Subscribers are woken only once the scores can be read. Even unchanged points may come with a counter they show.
  const scoring = new WeakSet<Announcements>();
  stores.db.onCommit((announcements) => {
    if (scoring.has(announcements)) stores.wakeups.publish(topics.rankings);
  });

  async function handle(events: DomainEvent[], tx: Transaction): Promise<void> {
    const ids = [...new Set(events.map(({ articleId }) => articleId))];
    await rescore(stores, tx, await lockState(tx, stores.formula), ids);
    scoring.add(tx.announcements);
  }

  return [
    {
      name: "ranking",
      types: [
        "article.created",
        "article.liked",
        "article.viewed",
        "article.moved",
        "article.removed",
        "article.restored",
        "comment.created",
        "comment.removed",
        "comment.restored",
      ],
      // These fall on few articles, and each article is scored once per batch.
      batchSize: 250_000,
      handle,
    },
    {
      name: "ranking-bulk",
      // Erasing an account edits its posts, which changes who counts as a commenter.
      types: [
        "article.imported",
        "article.edited",
        "article.deleted",
        "comment.imported",
        "comment.edited",
        "comment.deleted",
      ],
      batchSize: 4000,
      handle,
    },
  ];
}
