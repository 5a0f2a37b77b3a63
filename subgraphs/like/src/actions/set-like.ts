import { type Id, topics } from "@hotboard/core";
import { groupWrite } from "@hotboard/prisma";
import { type Reference, requireMember } from "@hotboard/subgraph-kit";
import type { Context, LikeDeps } from "../context.ts";
import type { Kind } from "../kinds.ts";
import { type Intent, keyOf } from "../stores/likes.ts";
import { saveLikes } from "./save-likes.ts";

export async function setLike<T extends Id>(
  context: Context,
  kind: Kind,
  id: T,
  liked: boolean,
): Promise<Reference<T>> {
  const { id: userId, sessionId } = requireMember(context);
  await context.stores.saveLike[kind]({ id, userId, sessionId, liked });
  return { id };
}

export function likeSaver(deps: Omit<LikeDeps, "caches">, kind: Kind): (intent: Intent) => Promise<void> {
  const save = groupWrite(deps, saveLikes(kind));
  // A retry sends the newest intent, or it would undo one that has overtaken it.
  const unsaved = new Map<string, { newest: Intent; senders: number }>();
  return async (intent) => {
    const key = keyOf(intent);
    const pending = unsaved.get(key) ?? { newest: intent, senders: 0 };
    unsaved.set(key, pending);
    pending.newest = intent;
    pending.senders++;
    try {
      const changed = await save(intent, () => pending.newest);
      // A comment's like leaves no event to wake its article's subscribers.
      if (changed && kind === "comment") deps.wakeups.publish(topics.article(changed));
    } finally {
      if (--pending.senders === 0) unsaved.delete(key);
    }
  };
}
