import { type ApplyBatch, type Id, notFound, topics } from "@hotboard/core";
import { accountGone, type Database, lockMembers } from "@hotboard/prisma";
import type { Wakeups } from "@hotboard/redis";
import { type Reference, requireMember } from "@hotboard/subgraph-kit";
import type { Context } from "../context.ts";
import type { Kind } from "../kinds.ts";
import { lockLiveTargets } from "../stores/counts.ts";
import { type Intent, writeIntents } from "../stores/likes.ts";

export async function setLike<T extends Id>(
  context: Context,
  kind: Kind,
  id: T,
  liked: boolean,
): Promise<Reference<T>> {
  await context.stores.saveLike[kind]({ id, userId: requireMember(context).id, liked });
  return { id };
}

export function saveLikes(db: Database, wakeups: Wakeups, kind: Kind): ApplyBatch<Intent, null> {
  return async (intents) => {
    const { refusals, changed } = await db.transaction(async (tx) => {
      const members = await lockMembers(tx, [...new Set(intents.map(({ userId }) => userId))]);
      const live = await lockLiveTargets(tx, kind, [...new Set(intents.map(({ id }) => id))]);
      const lastIntents = new Map<string, Intent>();
      const answers = intents.map((intent) => {
        if (!members.has(intent.userId)) return accountGone();
        if (!live.has(intent.id)) return notFound("id", kind);
        lastIntents.set(`${intent.userId} ${intent.id}`, intent);
        return null;
      });
      return { refusals: answers, changed: await writeIntents(tx, kind, [...lastIntents.values()]) };
    });
    // A comment's like leaves no event to wake its article's subscribers.
    if (kind === "comment") for (const articleId of changed) wakeups.publish(topics.article(articleId));
    return refusals;
  };
}
