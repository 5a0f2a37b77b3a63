import type { ArticleId, DomainEvent, EventType } from "@hotboard/core";
import { appendEventsFrom, type Transaction } from "@hotboard/prisma";
import { BEFORE_ALL_IDS, type Consumer } from "@hotboard/subgraph-kit";
import type { Stores } from "../context.ts";
import type { Selection } from "../engines/engine.ts";
import { filterTerm } from "../text/terms.ts";
import { BATCH_SIZE, refresh } from "./refresh.ts";

const CONCERN_COMMENTS = new Set<EventType>([
  "article.moved",
  "article.deleted",
  "article.removed",
  "article.restored",
]);
const COMMENTS_PER_READ = 10_000;

const articleIds = (events: DomainEvent[]): ArticleId[] =>
  events.flatMap((event) => ("commentId" in event && event.commentId ? [] : event.articleId));

const commentIds = (events: DomainEvent[]): string[] =>
  events.flatMap((event) => ("commentId" in event && event.commentId) || []);

/** Leaves an event for each comment of these articles, whether it is live, in the index, or both. */
async function affectComments({ engine }: Stores, tx: Transaction, ids: ArticleId[]): Promise<void> {
  await appendEventsFrom(
    tx,
    "comment.affected",
    "SELECT article_id, id AS comment_id FROM comment.live_comment WHERE article_id = ANY($1::bigint[])",
    [ids],
  );
  // A deleted article's comments may be gone already, so only the index knows them.
  const selection: Selection = {
    corpus: "comment",
    field: "text",
    all: [],
    none: [],
    filters: [ids.map((id) => filterTerm("article", id))],
  };
  for (let before: string | undefined = BEFORE_ALL_IDS; before;) {
    const indexed: string[] = await engine.newest(tx, selection, before, COMMENTS_PER_READ);
    // The consumer of these reads only the comment's id.
    await appendEventsFrom(
      tx,
      "comment.affected",
      `SELECT $2::bigint AS article_id, comment_id FROM unnest($1::bigint[]) comment_id
       WHERE NOT EXISTS (SELECT FROM comment.live_comment WHERE id = comment_id)`,
      [indexed, ids[0]],
    );
    before = indexed[COMMENTS_PER_READ - 1];
  }
}

/** Bulk work has consumers of its own, so that a new post never waits behind an import. */
export function searchConsumers(stores: Stores): Consumer<Transaction>[] {
  async function handle(events: DomainEvent[], tx: Transaction): Promise<void> {
    await refresh(stores, tx, "article", articleIds(events));
    await refresh(stores, tx, "comment", commentIds(events));
    const changed = articleIds(events.filter(({ type }) => CONCERN_COMMENTS.has(type)));
    if (changed.length > 0) await affectComments(stores, tx, changed);
  }
  return [
    {
      name: "search",
      types: [
        "article.created",
        "article.edited",
        ...CONCERN_COMMENTS,
        "comment.created",
        "comment.edited",
        "comment.deleted",
        "comment.removed",
        "comment.restored",
      ],
      batchSize: 500,
      handle,
    },
    { name: "search-bulk-articles", types: ["article.imported"], batchSize: BATCH_SIZE, handle },
    { name: "search-bulk-comments", types: ["comment.imported", "comment.affected"], batchSize: BATCH_SIZE, handle },
  ];
}
