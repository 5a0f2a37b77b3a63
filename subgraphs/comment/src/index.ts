import type { Database, Transaction } from "@hotboard/prisma";
import type { Domain } from "@hotboard/subgraph-kit";

export interface CommentDeps {
  db: Database;
}

export function createCommentDomain(_deps: CommentDeps): Domain<Transaction> {
  return { name: "comment" };
}
