import { quote } from "@hotboard/core";
import { type Author, type CommentEntry, type Entry, entryOrSkipped, FileFault, skipped } from "../entries.ts";
import { parseCount } from "../input/counts.ts";
import { isNoDate, parseUtcDate } from "../input/dates.ts";
import { readElements, textOf, type XmlElement } from "../input/xml.ts";
import { type FromWallClock, wallClockIn } from "../input/zones.ts";
import { htmlToText } from "../markup/entities.ts";
import { convertHtml } from "../markup/html.ts";
import { completeHtml } from "../markup/wordpress.ts";
import { pageOf } from "../visibility/threads.ts";
import { BlogVisibility, pluginRestricting } from "../visibility/wordpress.ts";
import type { ReadOptions } from "./options.ts";

const CHANNEL = ["rss", "channel"];
/** These have no status of their own, and their link may be that of the post that they belong to. */
const NOT_PAGES = /^(attachment|revision|nav_menu_item)$/;

/** What posts refer to, which may come before or after them. */
interface Blog {
  url: string;
  /** By login, and by user id. */
  authors: Map<string, Author>;
  /** Images' addresses: one by its own id, or all of a post's by `post:ID`. */
  images: Map<string, string[]>;
  local: FromWallClock;
  visibility: BlogVisibility;
}

/** WordPress writes 0 for no parent, and other programs' exports for no id. */
const idOf = (element: XmlElement, field: string): string | null => textOf(element, field).replace(/^0$/, "") || null;

/** A WordPress export (WXR). */
export async function* readWordPress(options: ReadOptions): AsyncGenerator<Entry[]> {
  const blog = await readBlog(options);
  const plugin = blog.visibility.unreadPlugin;
  if (plugin && !options.assumePublic) {
    throw new FileFault(
      `The blog uses ${plugin}, and its export does not show which posts that restricts. Make those posts private in WordPress and export again, or check that there are none; then add --assume-public.`,
    );
  }
  for await (const elements of readElements(options, CHANNEL)) {
    yield elements.filter(({ name }) => name === "item").flatMap((item) => readItem(item, blog));
  }
}

async function readBlog({ path, encoding, timeZone, siteTimeZone }: ReadOptions): Promise<Blog> {
  const blog: Blog = {
    url: "",
    authors: new Map(),
    images: new Map(),
    local: wallClockIn(timeZone ?? siteTimeZone),
    visibility: new BlogVisibility(),
  };
  let isExport = false;
  for await (const elements of readElements({ path, encoding }, CHANNEL)) {
    for (const element of elements) {
      isExport ||= [element, ...element.children].some(({ name }) => name.startsWith("wp:"));
      blog.visibility.learn(element);
      const image = textOf(element, "wp:attachment_url");
      if (element.name === "link") blog.url = element.text.trim();
      else if (element.name === "wp:author" || element.name === "wp:wp_author") {
        const login = textOf(element, "wp:author_login");
        const author = {
          key: `wordpress:${login}`,
          name: htmlToText(textOf(element, "wp:author_display_name")) || login,
        };
        blog.authors.set(login, author).set(`id:${textOf(element, "wp:author_id")}`, author);
      } else if (/\.(jpe?g|png|gif|webp|avif)$/i.test(image)) {
        // A copy, since a part of a string keeps the whole piece of the file that it was cut from in memory.
        const url = Buffer.from(image).toString();
        const post = `post:${textOf(element, "wp:post_parent")}`;
        blog.images.set(textOf(element, "wp:post_id"), [url]);
        if (!blog.images.get(post)?.push(url)) blog.images.set(post, [url]);
      }
    }
  }
  if (!isExport) throw new FileFault(`${path} is a feed and not a WordPress export, which Tools > Export makes.`);
  return blog;
}

function readItem(item: XmlElement, blog: Blog): Entry[] {
  const comments = item.children.filter(({ name }) => name === "wp:comment");
  const type = textOf(item, "wp:post_type") || "post";
  const hidden = blog.visibility.reasonToHide(item);
  const reason = type === "post" ? hidden : `not a post but of type ${quote(type)}`;
  const id = idOf(item, "wp:post_id") ?? textOf(item, "link");
  const article = reason
    ? {
        ...skipped(type === "post" ? "article" : "other", item, reason),
        hiddenUrls: hidden && !NOT_PAGES.test(type) ? everyUrlOf(item, id, blog) : [],
      }
    : entryOrSkipped("article", item, () => readPost(item, id, blog));
  if (article.kind === "skipped")
    return [article, ...comments.map((comment) => skipped("comment", comment, "its post was skipped"))];
  const url = textOf(item, "link");
  return [
    article,
    ...comments.map((comment) => entryOrSkipped("comment", comment, () => readComment(comment, id, url, blog))),
  ];
}

function readPost(item: XmlElement, id: string, blog: Blog): Entry {
  const link = textOf(item, "link");
  const login = textOf(item, "dc:creator");
  const gallery = (ids: string[]): string[] =>
    (ids.length > 0 ? ids : [`post:${id}`]).flatMap((key) => blog.images.get(key) ?? []);
  const views = item.children.find((meta) => /^(views|post_views_count)$/.test(textOf(meta, "wp:meta_key")));
  return {
    kind: "article",
    row: item.row,
    sourceId: id || null,
    title: htmlToText(textOf(item, "title")),
    ...convertHtml(completeHtml(textOf(item, "content:encoded"), gallery), link),
    author: login ? (blog.authors.get(login) ?? { key: `wordpress:${login}`, name: login }) : null,
    createdAt: dateOf(item, "wp:post_date", blog),
    views: /^\d+$/.test(textOf(views, "wp:meta_value")) ? parseCount("views", textOf(views, "wp:meta_value")) : 0,
    urls: urlsOf(item, id, blog),
  };
}

/** Whatever its permalinks, WordPress also answers at `?p=ID`. */
function urlsOf(item: XmlElement, id: string, blog: Blog): string[] {
  const link = textOf(item, "link");
  const home = blog.url ? blog.url.replace(/\/?$/, "/") : URL.parse("/", link)?.href;
  return [link, /^\d+$/.test(id) ? URL.parse(`?p=${id}`, home)?.href : ""].filter((url) => !!url) as string[];
}

/** With the addresses that it had before it was trashed, or before the blog moved. */
function everyUrlOf(item: XmlElement, id: string, blog: Blog): string[] {
  const urls = [...urlsOf(item, id, blog), textOf(item, "guid")].filter(Boolean);
  return urls.map((url) => pageOf(url.replace(/__trashed(-\d+)?/, "")));
}

function readComment(element: XmlElement, articleId: string, url: string, blog: Blog): Entry {
  const name = htmlToText(textOf(element, "wp:comment_author"));
  const guest = { key: `wordpress-guest:${name}:${textOf(element, "wp:comment_author_email").toLowerCase()}`, name };
  const comment: CommentEntry = {
    kind: "comment",
    row: element.row,
    sourceId: idOf(element, "wp:comment_id"),
    articleId,
    parentId: idOf(element, "wp:comment_parent"),
    author:
      (textOf(element, "wp:comment_user_id") && blog.authors.get(`id:${textOf(element, "wp:comment_user_id")}`)) ||
      (name ? guest : null),
    createdAt: dateOf(element, "wp:comment_date", blog),
    body: "",
  };
  const type = textOf(element, "wp:comment_type") || "comment";
  const approval = textOf(element, "wp:comment_approved");
  if (approval !== "1") return skipped("comment", element, approval === "spam" ? "spam" : "not approved", comment);
  if (pluginRestricting(element)) return skipped("comment", element, "private", comment);
  if (type !== "comment")
    return skipped("comment", element, `not written on the blog but of type ${quote(type)}`, comment);
  const html = completeHtml(textOf(element, "wp:comment_content"));
  return entryOrSkipped("comment", element, () => ({ ...comment, ...convertHtml(html, url) }), comment);
}

function dateOf(element: XmlElement, field: string, { local }: Blog): number | null {
  const exact = textOf(element, `${field}_gmt`);
  if (!isNoDate(exact)) return parseUtcDate(exact);
  const wall = parseUtcDate(textOf(element, field));
  return wall === null ? parseUtcDate(textOf(element, "pubDate").replace(/.* -0001 .*/, "")) : local(wall);
}
