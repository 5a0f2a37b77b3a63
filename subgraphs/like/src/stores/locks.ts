import { lockUnlessBusy, selectSkipped, type Transaction } from "@hotboard/prisma";
import type { Kind } from "../kinds.ts";

/** An id in neither set is not that of a live post. */
export interface LockedTargets {
  held: Set<string>;
  busy: Set<string>;
}

/**
 * The tail of a statement whose `target (id, article_id)` names counters: it makes the missing ones and locks them all.
 * Likes change only under their counter's lock, which every writer takes in id order.
 */
export function lockingCounters(kind: Kind): string {
  const [columns, values] = kind === "article" ? ["article_id", "id"] : ["comment_id, article_id", "id, article_id"];
  return `INSERT INTO likes.${kind}_count (${columns}, count) SELECT ${values}, 0 FROM target ORDER BY id
          ON CONFLICT (${kind}_id) DO UPDATE SET count = 0 WHERE false`;
}

const LIVE: Record<Kind, { view: string; articleId: string; lock: string }> = {
  article: { view: "article.live_article", articleId: "id", lock: "KEY SHARE" },
  // The view joins the article, so that is locked too.
  comment: { view: "comment.live_comment", articleId: "article_id", lock: "SHARE" },
};

/** Holds these posts against deletion, and locks their counters. */
export async function lockTargets(
  tx: Transaction,
  kind: Kind,
  ids: Set<string>,
  skipLockedCounters: boolean,
): Promise<LockedTargets> {
  const { view, articleId, lock } = LIVE[kind];
  const wanted = skipLockedCounters
    ? ids.difference(await lockUnlessBusy(tx, `likes.${kind}_count`, `${kind}_id`, ids))
    : ids;
  const rows = await tx.query<{ id: string }>(
    `WITH target AS MATERIALIZED (
       SELECT id, ${articleId} AS article_id FROM ${view} WHERE id = ANY($1) ORDER BY id FOR ${lock} SKIP LOCKED
     ), counter AS (${lockingCounters(kind)})
     SELECT id FROM target`,
    [[...wanted]],
  );
  const held = new Set(rows.map(({ id }) => id));
  return { held, busy: await selectSkipped(tx, view, ids.difference(held)) };
}
