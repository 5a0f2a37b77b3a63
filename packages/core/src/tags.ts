import type { ArticleId, UserId } from "./ids.ts";

/** Names for what a cached value was made from. A transaction that changes the thing appends its tag. */
export const tags = {
  /** An article's text, flags and board, and whether it is live. */
  article: (id: ArticleId): string => `article:${id}`,
  /** The text and presence of any existing comment on an article. */
  comments: (id: ArticleId): string => `comments:${id}`,
  /** A user's profile, role, ban and sessions. */
  user: (id: UserId): string => `user:${id}`,
  /** Any board's settings. */
  boards: "boards",
  /** Which existing articles are live, pinned and on which board: every list and ranking depends on it. */
  listings: "listings",
  /** To append: drops every cached value, for a change too wide to name. */
  everything: "*",
  /** To depend on: dropped by any change, for a read too wide to name. */
  anything: "?",
} as const;
