/** What readers make of a file, and all that the loader knows of any format. */
import { HotboardError } from "@hotboard/core";
import type { BodyFormat } from "@hotboard/text";

/** A row of a table, or a line of any other file. */
export interface Place {
  /** Only where a dump has several files. */
  file?: string;
  row: number;
}

export interface Author {
  /** What the source tells people apart by. */
  key: string;
  name: string | null;
}

export interface Body {
  body: string;
  /** Markdown, unless it says otherwise. */
  format?: BodyFormat | undefined;
  /** How many of its images had no web address to keep. */
  lostImages?: number | undefined;
}

interface Post extends Place, Body {
  /** Without one, a post is known by its content. */
  sourceId: string | null;
  author: Author | null;
  /** Milliseconds since 1970. */
  createdAt: number | null;
  likes?: number;
  /** The addresses that led to it, its main one first. */
  urls?: string[];
}

export interface ArticleEntry extends Post {
  kind: "article";
  title: string;
  views?: number;
  locked?: boolean;
  /** It only holds comments, which go to the board's article with the same address if there is one. */
  standsIn?: boolean;
  /** For a stand-in: its page seems not to have been public, so without such an article it stays out. */
  looksHidden?: boolean;
}

export interface CommentEntry extends Post {
  kind: "comment";
  /** Null where the source names only the parent, which may then be an article or a comment. */
  articleId: string | null;
  parentId: string | null;
  /** What its replies call it, where that is not its id. */
  alias?: string;
}

/** An author whose posts give only the key. */
export interface AuthorEntry extends Author {
  kind: "author";
  createdAt: number | null;
}

/** One like, for the article or comment with this source id. */
export interface VoteEntry {
  kind: "vote";
  postId: string;
}

export type Subject = "article" | "comment" | "other";

export interface SkippedEntry extends Place {
  kind: "skipped";
  subject: Subject;
  reason: string;
  /** Set when the row is at fault, rather than unwanted: what is wrong with this one. */
  fault?: string;
  /** A skipped comment still holds its replies in place. */
  stub?: CommentEntry;
  /** The addresses of a post that the source hid, which no other import may publish. */
  hiddenUrls?: string[];
}

/** Something that the report should say about how a row, or the whole file, was read. */
export interface NoteEntry extends Partial<Place> {
  kind: "note";
  text: string;
}

export type Entry = ArticleEntry | CommentEntry | AuthorEntry | VoteEntry | SkippedEntry | NoteEntry;

/** Stops the whole import, where any other HotboardError skips one row. */
export class FileFault extends HotboardError {
  constructor(message: string) {
    super("BAD_USER_INPUT", message);
  }
}

export function skipped(subject: Subject, { file, row }: Place, reason: string, stub?: CommentEntry): SkippedEntry {
  return { kind: "skipped", subject, file, row, reason, stub };
}

/** Turns a fault in one row's values into that row's entry, and throws any other error on. */
export function skippedFor(error: unknown, subject: Subject, place: Place, stub?: CommentEntry): SkippedEntry {
  if (!(error instanceof HotboardError) || error instanceof FileFault) throw error;
  const { code, field } = error.extensions;
  const reason = `"${field}" ${code === "LIMIT_EXCEEDED" ? "is past its limit" : "is not valid"}`;
  return { ...skipped(subject, place, reason, stub), fault: error.message };
}

export function entryOrSkipped(subject: Subject, place: Place, read: () => Entry, stub?: CommentEntry): Entry {
  try {
    return read();
  } catch (error) {
    return skippedFor(error, subject, place, stub);
  }
}
