import type { ArticleId, UserId } from "./ids.ts";

/** What a wake-up can be about. A subscription field names its topic with `@live`. */
export const topics = {
  /** Anything on an article: its text, its counters or its comments. */
  article: (id: ArticleId): string => `article:${id}`,
  /** A user's notifications. */
  user: (id: UserId): string => `user:${id}`,
  /** Any ranking, or the points of a ranked article. */
  rankings: "rankings",
  /** The change feed may have grown. */
  changes: "changes",
} as const;
