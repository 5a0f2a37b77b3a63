import type { Transaction } from "@hotboard/prisma";
import type { Kind } from "../kinds.ts";

const LONGEST_WAIT = "250ms";

/** An id in neither set exists, but another transaction has it locked. */
export interface Hold {
  held: Set<string>;
  gone: Set<string>;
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

/** Holds these accounts against deletion. It comes first, so it also bounds the transaction's waits for locks. */
export async function holdMembers(tx: Transaction, ids: Set<string>): Promise<Hold> {
  const [row] = await tx.query<{ held: string[] }>(
    `SELECT ARRAY(SELECT id FROM account.member WHERE id = ANY($1) ORDER BY id FOR KEY SHARE SKIP LOCKED) AS held,
       set_config('lock_timeout', '${LONGEST_WAIT}', true)`,
    [[...ids]],
  );
  return toHold(tx, "account.member", ids, new Set(row!.held));
}

const LIVE: Record<Kind, { view: string; articleId: string; lock: string }> = {
  article: { view: "article.live_article", articleId: "id", lock: "KEY SHARE" },
  // The view joins the article, so that is locked too.
  comment: { view: "comment.live_comment", articleId: "article_id", lock: "SHARE" },
};

/** Holds these posts against deletion, and locks their counters. */
export async function holdTargets(
  tx: Transaction,
  kind: Kind,
  ids: Set<string>,
  { skipLockedCounters }: { skipLockedCounters: boolean },
): Promise<Hold> {
  const { view, articleId, lock } = LIVE[kind];
  const wanted = skipLockedCounters ? ids.difference(await tryCounters(tx, kind, ids)) : ids;
  const rows = await tx.query<{ id: string }>(
    `WITH target AS MATERIALIZED (
       SELECT id, ${articleId} AS article_id FROM ${view} WHERE id = ANY($1) ORDER BY id FOR ${lock} SKIP LOCKED
     ), counter AS (${lockingCounters(kind)})
     SELECT id FROM target`,
    [[...wanted]],
  );
  return toHold(tx, view, ids, idsOf(rows));
}

/** Locks the counters that are free, and returns the others. */
async function tryCounters(tx: Transaction, kind: Kind, ids: Set<string>): Promise<Set<string>> {
  const counters = `SELECT ${kind}_id AS id FROM likes.${kind}_count WHERE ${kind}_id = ANY($1)`;
  return idsOf(
    await tx.query(`WITH free AS (${counters} FOR UPDATE SKIP LOCKED) ${counters} EXCEPT TABLE free`, [[...ids]]),
  );
}

async function toHold(tx: Transaction, view: string, ids: Set<string>, held: Set<string>): Promise<Hold> {
  if (held.size === ids.size) return { held, gone: new Set() };
  const missed = ids.difference(held);
  const present = idsOf(await tx.query(`SELECT id FROM ${view} WHERE id = ANY($1)`, [[...missed]]));
  return { held, gone: missed.difference(present) };
}

const idsOf = (rows: { id: string }[]): Set<string> => new Set(rows.map(({ id }) => id));
