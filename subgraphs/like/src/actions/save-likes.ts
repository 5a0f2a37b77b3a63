import { type ArticleId, notFound } from "@hotboard/core";
import type { GroupWrite } from "@hotboard/prisma";
import type { Kind } from "../kinds.ts";
import { type Intent, keyOf, writeIntents } from "../stores/likes.ts";
import { type LockedTargets, lockTargets } from "../stores/locks.ts";

/** Answers a like with the article on which it changed something, if it did. Within a batch, a user's last one wins. */
export function saveLikes(kind: Kind): GroupWrite<Intent, LockedTargets, ArticleId | null> {
  return {
    writerOf: ({ userId, sessionId }) => ({ id: userId, sessionId }),
    lock: (tx, intents, skipAll) => lockTargets(tx, kind, new Set(intents.map(({ id }) => id)), skipAll),
    isBusy: ({ id }, { busy }) => busy.has(id),
    async write(tx, intents, { held }) {
      const last = new Map(intents.filter(({ id }) => held.has(id)).map((intent) => [keyOf(intent), intent]));
      const changed = await writeIntents(tx, kind, [...last.values()]);
      return intents.map(({ id }) => (held.has(id) ? (changed.get(id) ?? null) : notFound("id", kind)));
    },
  };
}
