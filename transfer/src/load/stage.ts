import { hash } from "node:crypto";
import { addressOf, possibleAddresses } from "@hotboard/article";
import { badInput, compose, isBlank, limitExceeded, limits, quote, requireStorable, requireText } from "@hotboard/core";
import type { Markdown } from "@hotboard/text";
import { type ArticleEntry, type CommentEntry, type Entry, type SkippedEntry, skippedFor } from "../entries.ts";
import { linksIn } from "../markup/links.ts";
import { titleFromBody } from "../markup/titles.ts";
import type { Value } from "./copy.ts";
import type { Load } from "./load.ts";
import { Staging } from "./staging.ts";

type PostEntry = ArticleEntry | CommentEntry;

/** An id must fit in an index. */
const ID_LENGTH = { min: 0, max: 500 };
/** What GraphQL's `Int` can carry, with room to grow. */
const MAX_COUNT = 2_000_000_000;

/** Holds every entry to the site's rules, and stages those that pass. */
export async function stage(load: Load, entries: AsyncIterable<Entry[]>, markdown: Markdown): Promise<void> {
  const { report, startedAt } = load;
  await using staging = new Staging(load);
  await staging.create();
  let n = 0;

  /** Everything that can refuse a post comes before its first row is added. */
  function addPost(post: PostEntry, title: string | null, body: string | null, own: Value[]): void {
    const { file = "", row, author, createdAt, likes = 0, urls = [] } = post;
    const sourceId = requireText("id", post.sourceId ?? fingerprint(post), ID_LENGTH);
    if (author) requireStorable("author", author.key + author.name);
    requireCount("likes", likes);
    const addresses = urls.map(requireAddress);
    const isFuture = createdAt !== null && createdAt > startedAt;
    if (isFuture) report.note("A date in the future became the time of the import", post);
    if (createdAt === null && body !== null) report.note("A post without a date took the time of the import", post);
    if (post.lostImages && body !== null)
      report.note("An image without a web address, such as a data: one, was left out", post);
    const hasDate = createdAt !== null && !isFuture;
    const date = hasDate ? createdAt : startedAt;

    const shared = [++n, file, row, sourceId, post.sourceId !== null, author?.key, author?.name, date, hasDate, likes];
    staging.add(post.kind === "article" ? "staged_article" : "staged_comment", shared.concat(own as never[]));
    staging.add("staged_text", [n, title, body, post.format ?? "MARKDOWN"]);
    for (const [i, { host, path }] of addresses.entries()) {
      if (addresses.findIndex((other) => other.path === path) === i) staging.add("staged_address", [n, host, path]);
    }
    // Plain text cannot show one address and lead to another, so it keeps its old links.
    for (const url of post.format === "TEXT" ? [] : linksIn(body ?? "")) {
      const { host, paths } = possibleAddresses(url);
      for (const [rank, path] of paths.entries()) staging.add("staged_link", [n, url, host, path, rank]);
    }
  }

  function addArticle(article: ArticleEntry, title: string): void {
    const { views = 0, locked = false, standsIn = false, looksHidden = false, urls } = article;
    const line = requireText("title", compose(title.replaceAll(/\s{2,}|[^\S ]/g, " ").trim()), limits.title);
    const body = requireText("body", article.body, limits.body);
    addPost(article, line, body, [requireCount("views", views), locked, standsIn, looksHidden, urls?.[0]]);
  }

  function addComment(comment: CommentEntry, live: boolean): void {
    const { articleId, parentId, alias } = comment;
    requireStorable("articleId", articleId ?? "");
    requireStorable("parentId", `${parentId} ${alias}`);
    const body = live ? requireText("body", comment.body, limits.comment) : null;
    addPost(live ? comment : { ...comment, author: null, likes: 0, urls: [] }, null, body, [
      articleId,
      parentId,
      alias,
      live,
    ]);
  }

  function skip(entry: SkippedEntry): void {
    report.skip(entry);
    for (const address of entry.hiddenUrls?.map(addressOf) ?? []) {
      // Some exporters give a draft the site's own address.
      if (address && address.path !== "/")
        staging.add("staged_hidden", [entry.file ?? "", entry.row, address.host, address.path]);
    }
    try {
      if (entry.stub) addComment(entry.stub, false);
    } catch (error) {
      // Its ids are unusable too, so no reply can name it.
      skippedFor(error, "comment", entry);
    }
  }

  for await (const batch of entries) {
    load.signal?.throwIfAborted();
    for (const entry of batch) {
      if (entry.kind === "skipped") skip(entry);
      else if (entry.kind === "note") report.note(entry.text, entry);
      else if (entry.kind === "vote") staging.add("staged_vote", [storable(entry.postId)]);
      else if (entry.kind === "author") {
        staging.add("staged_author", [storable(entry.key), entry.name && storable(entry.name), entry.createdAt]);
      } else {
        try {
          if (entry.kind === "comment") addComment(entry, true);
          else addArticle(entry, isBlank(entry.title) ? await titleFromBody(entry, markdown) : entry.title);
        } catch (error) {
          skip(skippedFor(error, entry.kind, entry, entry.kind === "comment" ? entry : undefined));
        }
      }
    }
    await staging.flushIfFull();
  }
  await staging.finish();
}

const storable = (text: string): string => text.replaceAll("\0", "");

function fingerprint(post: PostEntry): string {
  const heading = post.kind === "article" ? post.title : post.parentId;
  const content = [heading, post.body, post.author?.key, post.createdAt, post.urls?.[0]];
  return hash("sha256", JSON.stringify(content), "base64url").slice(0, 22);
}

function requireCount(field: string, count: number): number {
  if (count > MAX_COUNT) throw limitExceeded(field, `"${field}" accepts up to ${MAX_COUNT}; received ${count}.`);
  return count;
}

function requireAddress(url: string): NonNullable<ReturnType<typeof addressOf>> {
  requireStorable("url", url);
  const address = addressOf(url);
  if (!address) throw badInput("url", `${quote(url)} is not a web address of at most 2,000 bytes.`);
  return address;
}
