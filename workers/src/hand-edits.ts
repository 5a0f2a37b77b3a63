import { appendEvent, type Transaction } from "@hotboard/prisma";
import type { Consumer } from "@hotboard/subgraph-kit";

/** Hands on the events that a trigger leaves for edits made outside Hotboard. The sweep finds them. */
export const handEdits: Consumer<Transaction> = {
  name: "hand-edits",
  types: [],
  async handle(events, tx) {
    for (const event of events) appendEvent(tx, event);
  },
};
