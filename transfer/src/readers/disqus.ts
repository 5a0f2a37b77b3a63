import { addressOf } from "@hotboard/article";
import { badInput } from "@hotboard/core";
import { type Author, type CommentEntry, type Entry, entryOrSkipped, skipped } from "../entries.ts";
import { parseUtcDate } from "../input/dates.ts";
import { childOf, readElements, textOf, type XmlElement } from "../input/xml.ts";
import { unescapeHtml } from "../markup/entities.ts";
import { convertHtml } from "../markup/html.ts";
import { completeHtml } from "../markup/wordpress.ts";
import { looksHidden, pageOf } from "../visibility/threads.ts";
import type { ReadOptions } from "./options.ts";

/** A Disqus export, in which a thread stands for a page and a post is a comment on it. */
export async function* readDisqus(options: ReadOptions): AsyncGenerator<Entry[]> {
  for await (const elements of readElements(options, ["disqus"])) {
    yield elements.flatMap((element) => {
      if (element.name === "thread") return entryOrSkipped("article", element, () => readThread(element));
      return element.name === "post" ? entryOrSkipped("comment", element, () => readPost(element)) : [];
    });
  }
}

const idOf = (element: XmlElement | undefined): string | null => element?.attributes["dsq:id"] || null;
const isSet = (element: XmlElement, flag: string): boolean => /^(true|1)$/i.test(textOf(element, flag));

function authorOf(element: XmlElement): Author | null {
  const [name, username, email] = ["name", "username", "email"].map((field) =>
    textOf(childOf(element, "author"), field),
  );
  if (username) return { key: `disqus:${username}`, name: unescapeHtml(name || username) };
  return name ? { key: `disqus-guest:${name}:${email!.toLowerCase()}`, name: unescapeHtml(name) } : null;
}

function readThread(thread: XmlElement): Entry {
  if (isSet(thread, "isDeleted")) return skipped("article", thread, "deleted");
  // Its WordPress plugin names a thread `12 https://blog.example/?p=12`, which outlasts a change of permalinks.
  const permanent = /^\d+ (\S+[?&;](?:p|page_id)=\d+)$/.exec(textOf(thread, "id"))?.[1] ?? "";
  // Disqus opens a thread for any page that shows it, a saved copy on a disk included.
  const link = textOf(thread, "link");
  const urls = [link, pageOf(link), pageOf(unescapeHtml(permanent))].filter((url) => url && addressOf(url));
  // Titles come from pages and are text, though some were escaped twice.
  const title = unescapeHtml(textOf(thread, "title"));
  return {
    kind: "article",
    row: thread.row,
    sourceId: idOf(thread),
    title,
    ...convertHtml(textOf(thread, "message"), urls[0]),
    author: authorOf(thread),
    createdAt: parseUtcDate(textOf(thread, "createdAt")),
    locked: isSet(thread, "isClosed"),
    standsIn: true,
    looksHidden: looksHidden(link, title),
    urls,
  };
}

function readPost(post: XmlElement): Entry {
  const articleId = idOf(childOf(post, "thread"));
  if (!articleId) throw badInput("thread", "It names no thread.");
  const comment: CommentEntry = {
    kind: "comment",
    row: post.row,
    sourceId: idOf(post),
    articleId,
    parentId: idOf(childOf(post, "parent")),
    author: authorOf(post),
    createdAt: parseUtcDate(textOf(post, "createdAt")),
    body: "",
  };
  if (isSet(post, "isSpam")) return skipped("comment", post, "spam", comment);
  if (isSet(post, "isDeleted")) return skipped("comment", post, "deleted", comment);
  if (/^(false|0)$/i.test(textOf(post, "isApproved"))) return skipped("comment", post, "not approved", comment);
  // Older messages, and those that came from WordPress, break lines without tags.
  const html = completeHtml(textOf(post, "message"));
  return entryOrSkipped("comment", post, () => ({ ...comment, ...convertHtml(html) }), comment);
}
