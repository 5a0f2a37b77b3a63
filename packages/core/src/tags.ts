import { hash } from "node:crypto";
import type { ArticleId, BoardId, CommentId, UserId } from "./ids.ts";

/**
 * Names something that a cached value was made from. It is a hash of the KIND:KEY that a trigger writes to the change
 * feed: seven bits for the kind above 24 for the key. Two things that share one only cost each other a reload.
 */
export type Tag = number;

const KEY_BITS = 24;

function hashOf(text: string, seed: number): number {
  let mixed = seed;
  for (let i = 0; i < text.length; i++) mixed = Math.imul(mixed ^ text.charCodeAt(i), 0x9e37_79b1) ^ (mixed >>> 15);
  return mixed >>> 0;
}

/** `kind` is one that `core.feed_changes` is given in `prisma/sql/`. */
export function tagKind<Key extends string>(kind: string): (key: Key) => Tag {
  const seed = hashOf(kind, 1);
  const kindBits = (seed >>> 25) << KEY_BITS;
  return (key) => kindBits | (hashOf(key, seed) >>> (32 - KEY_BITS));
}

export const kindOfTag = (tag: Tag): number => tag >>> KEY_BITS;

const nameHash = tagKind("name");

/** The tags that more than one domain depends on. */
export const tags = {
  /** An article's row: its text, flags and board, and whether it is live. */
  article: tagKind<ArticleId>("article"),
  /** Which articles a board lists, and which of them are pinned. */
  listing: tagKind<BoardId>("listing"),
  /** Any article at all. */
  articles: tagKind("articles")("all"),
  /** An article has become live behind the newest of its board: restored, moved or imported. */
  relisted: tagKind("relisted")("all"),
  /** A comment's row. */
  comment: tagKind<CommentId>("comment"),
  /** Any comment on an article, and their counts. */
  comments: tagKind<ArticleId>("comments"),
  /** A user's profile, role and ban. */
  user: tagKind<UserId>("user"),
  /** Who has a name, by its key. */
  name: (key: string): Tag => nameHash(hash("sha256", key)),
  /** Whether a credential holds. */
  session: tagKind<string>("session"),
  /** Any board's settings. */
  boards: tagKind("boards")("all"),
  /** Any change at all, for a read too wide to name. */
  anything: -1,
} as const;
