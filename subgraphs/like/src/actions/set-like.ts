import { setTimeout as sleep } from "node:timers/promises";
import { type Id, now, unavailable } from "@hotboard/core";
import { type Reference, requireMember } from "@hotboard/subgraph-kit";
import type { Context } from "../context.ts";
import type { Kind } from "../kinds.ts";
import { type Intent, keyOf } from "../stores/likes.ts";
import type { Outcome } from "./save-likes.ts";

const PATIENCE_MS = 5000;
const FIRST_PAUSE_MS = 5;
const LONGEST_PAUSE_MS = 250;

export async function setLike<T extends Id>(
  context: Context,
  kind: Kind,
  id: T,
  liked: boolean,
): Promise<Reference<T>> {
  await context.stores.saveLike[kind]({ id, userId: requireMember(context).id, liked });
  return { id };
}

/** A like whose rows are busy waits here, outside any transaction, so it holds up no other and takes no connection. */
export function retryingWhileBusy(save: (intent: Intent) => Promise<Outcome>): (intent: Intent) => Promise<void> {
  // A retry sends the newest intent, or it would undo one that has overtaken it.
  const wishes = new Map<string, { newest: Intent; senders: number }>();
  return async (intent) => {
    const key = keyOf(intent);
    const wish = wishes.get(key) ?? { newest: intent, senders: 0 };
    wishes.set(key, wish);
    wish.newest = intent;
    wish.senders++;
    try {
      let giveUpAt: number | undefined;
      for (let pause = FIRST_PAUSE_MS; (await save(wish.newest)) === "busy"; pause *= 2) {
        giveUpAt ??= now() + PATIENCE_MS;
        if (now() > giveUpAt) throw unavailable("This post or account is being changed. Try again shortly.");
        await sleep(Math.min(pause, LONGEST_PAUSE_MS));
      }
    } finally {
      if (--wish.senders === 0) wishes.delete(key);
    }
  };
}
