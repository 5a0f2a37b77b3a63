import type { DomainEvent, EventType } from "@hotboard/core";
import type { Database, Transaction } from "@hotboard/prisma";
import type { Consumer } from "@hotboard/subgraph-kit";
import { linkPosts, scheduleSweep } from "../stores/uses.ts";

const MAY_ADD: EventType[] = ["article.created", "article.edited", "comment.created", "comment.edited"];
const MAY_DROP: EventType[] = ["article.edited", "article.deleted", "comment.edited", "comment.deleted"];

const ofTypes = (events: DomainEvent[], types: EventType[]): DomainEvent[] =>
  events.filter(({ type }) => types.includes(type));

export const followPosts: Consumer<Transaction> = {
  name: "image",
  types: [...new Set([...MAY_ADD, ...MAY_DROP])],
  async handle(events, tx) {
    await linkPosts(tx, ofTypes(events, MAY_ADD));
    await scheduleSweep(tx, ofTypes(events, MAY_DROP));
  },
};

/**
 * Links a post's images before its mutation answers. A post can be deleted before the consumer reads it, and its
 * images would then pass for previews and still be served. The consumer makes up for a process that dies here.
 */
export function linkOnCommit(db: Database): Disposable {
  return db.onCommit(({ events }) => linkPosts(db, ofTypes(events, MAY_ADD)));
}
