import type { ArticleId } from "@hotboard/core";
import type { Transaction } from "@hotboard/prisma";
import type { RedisClient } from "@hotboard/redis";
import { type List, parseList, type Score, scoreIn } from "../lists.ts";
import { type Edit, editSets, readSetNames, SET_CAPACITY } from "../stores/sets.ts";
import { selectTop } from "../stores/top.ts";

/** Past this many changes to one list, reading its head again is less work than sending them. */
const MOST_UPDATES = 1000;

export interface Change {
  id: ArticleId;
  before: Score | null;
  after: Score | null;
}

/** Applies changes that this transaction has just saved to whichever sets Redis holds. */
export async function updateSets(
  redis: RedisClient,
  tx: Transaction,
  { from, to }: { from: string; to: string },
  changes: Change[],
): Promise<void> {
  const boardIds = new Set(changes.flatMap(({ before, after }) => [before?.boardId, after?.boardId]));
  const edits = (await readSetNames(redis, from)).flatMap((name): Edit | [] => {
    const list = parseList(name);
    if (list.boardId !== null && !boardIds.has(list.boardId)) return [];
    const changed = changes.filter((change) => affects(list, change));
    if (changed.length === 0) return [];
    if (changed.length > MOST_UPDATES) return { name, action: "drop" };
    return { name, action: "update", entries: changed.map(({ id, after }) => ({ id, score: scoreIn(list, after) })) };
  });
  const short = await editSets(redis, from, to, edits);
  const dropped = edits.flatMap(({ name, action }) => (action === "drop" ? name : []));
  await fillSets(redis, tx, to, [...short, ...dropped]);
}

/** A move counts even at the same score: a set that was filled after the old board's deletion lacks the article. */
function affects(list: List, { before, after }: Change): boolean {
  const score = scoreIn(list, after);
  return score !== scoreIn(list, before) || (score !== null && before?.boardId !== after?.boardId);
}

export async function fillSets(redis: RedisClient, tx: Transaction, revision: string, names: string[]): Promise<void> {
  for (const name of names) {
    const entries = await selectTop(tx, parseList(name), SET_CAPACITY);
    await editSets(redis, revision, revision, [{ name, action: "fill", entries }]);
  }
}
