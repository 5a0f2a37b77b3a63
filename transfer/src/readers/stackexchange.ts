import { readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { addressOf } from "@hotboard/article";
import { badInput, quote } from "@hotboard/core";
import { type Author, type Entry, entryOrSkipped, FileFault, type Place, skipped } from "../entries.ts";
import { parseCount } from "../input/counts.ts";
import { parseUtcDate } from "../input/dates.ts";
import { sizeOf } from "../input/text.ts";
import { readElements, type XmlElement } from "../input/xml.ts";
import { convertHtml } from "../markup/html.ts";
import type { ReadOptions } from "./options.ts";
import { findOwnHosts } from "./stackexchange-hosts.ts";

type Row = XmlElement["attributes"];

interface Dump {
  /** The site's host names, the main one first. */
  hosts: string[];
  hasVotes: boolean;
}

const QUESTION = "1";
const ANSWER = "2";
const UP_VOTE = "2";
/** Stack Exchange adds these two invented posts to each dump. No site has them. */
const FABRICATED = ["1000000001", "1000000010"];

const TABLES = {
  posts: { read: readPost, without: "" },
  comments: { read: readComment, without: "There is no Comments.xml, so only answers became comments" },
  users: { read: readUser, without: "There is no Users.xml, so authors are named by their ids" },
  votes: { read: readVote, without: "There is no Votes.xml, so each post's score became its likes" },
};

/** A site's dump: a folder with Posts.xml and, as a rule, Comments.xml, Users.xml and Votes.xml. */
export async function* readStackExchange({
  path: folder,
  encoding,
  url,
  progress,
}: ReadOptions): AsyncGenerator<Entry[]> {
  const names = await readdir(folder).catch(() => []);
  const files = new Map<string, { path: string; size: number }>();
  for (const name of names) {
    const table = /^(posts|comments|users|votes)\.xml(\.gz)?$/.exec(name.toLowerCase())?.[1];
    if (table) files.set(table, { path: join(folder, name), size: await sizeOf(join(folder, name)) });
  }
  const posts = files.get("posts");
  if (!posts) throw new FileFault(`${folder} is not a folder with a Posts.xml. Unpack the dump, and name its folder.`);

  const named = url === undefined ? [] : [addressOf(url)?.host];
  if (!named.every(Boolean)) throw new FileFault(`--url: ${quote(url!)} is not a site's address.`);
  const hosts = [...new Set([...(named as string[]), ...(await findOwnHosts({ path: posts.path, encoding }))])];
  const dump = { hosts, hasVotes: files.has("votes") };
  const text =
    hosts.length > 0
      ? `Links to ${hosts.join(" and ")} count as links within the site`
      : "The dump does not show the site's address, so links that name it stay as they are; --url gives it";
  yield [{ kind: "note", text }];

  const total = [...files.values()].reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  for (const [table, { read, without }] of Object.entries(TABLES)) {
    const { path, size = 0 } = files.get(table) ?? {};
    if (!path) {
      yield [{ kind: "note", text: without }];
      continue;
    }
    const file = basename(path);
    for await (const rows of readElements({ path, encoding, progress: (bytes) => progress?.(done + bytes, total) }, [
      table,
    ])) {
      yield rows.flatMap(({ attributes, row }) => read(attributes, { file, row }, dump));
    }
    done += size;
  }
}

/** Someone who deleted their account leaves a name and no id, and their posts have no author. */
function authorOf(userId: string | undefined): Author | null {
  return userId ? { key: `stackexchange:${userId}`, name: `user${userId}` } : null;
}

function required(row: Row, name: string): string {
  const value = row[name];
  if (!value) throw badInput(name, `It has no ${name}.`);
  return value;
}

/** Gives the links that name the site by a former host its main one. */
function withMainHost(text: string, { hosts: [main, ...former] }: Dump): string {
  return former.reduce(
    (result, host) =>
      result.replaceAll(new RegExp(`//${RegExp.escape(host)}(?=/(questions|q|a)/\\d)`, "g"), `//${main}`),
    text,
  );
}

function readPost(row: Row, place: Place, dump: Dump): Entry {
  if (row.PostTypeId !== QUESTION && row.PostTypeId !== ANSWER)
    return skipped("other", place, "neither a question nor an answer");
  const subject = row.PostTypeId === QUESTION ? "article" : "comment";
  if (row.DeletionDate) return skipped(subject, place, "deleted");
  if (FABRICATED.includes(row.Id ?? ""))
    return skipped(subject, place, "added to the dump by Stack Exchange, and never on the site");
  return entryOrSkipped(subject, place, () => {
    const sourceId = required(row, "Id");
    const url = `${dump.hosts[0] ? `https://${dump.hosts[0]}` : ""}/questions/${sourceId}`;
    const { body, lostImages } = convertHtml(row.Body ?? "", url);
    const post = {
      ...place,
      sourceId,
      author: authorOf(row.OwnerUserId),
      createdAt: parseUtcDate(row.CreationDate),
      body: withMainHost(body, dump),
      lostImages,
      likes: dump.hasVotes ? 0 : Math.max(0, parseCount("Score", row.Score)),
      urls: [url],
    };
    return subject === "article"
      ? { ...post, kind: "article", title: row.Title ?? "", views: Math.max(0, parseCount("ViewCount", row.ViewCount)) }
      : { ...post, kind: "comment", articleId: required(row, "ParentId"), parentId: null };
  });
}

/** Comments are Markdown already. They are numbered apart from posts. */
function readComment(row: Row, place: Place, dump: Dump): Entry {
  if (row.DeletionDate) return skipped("comment", place, "deleted");
  return entryOrSkipped("comment", place, () => ({
    ...place,
    kind: "comment",
    sourceId: `comment-${required(row, "Id")}`,
    articleId: null,
    parentId: required(row, "PostId"),
    author: authorOf(row.UserId),
    createdAt: parseUtcDate(row.CreationDate),
    body: withMainHost(row.Text ?? "", dump),
    likes: Math.max(0, parseCount("Score", row.Score)),
  }));
}

function readUser(row: Row, place: Place): Entry {
  return entryOrSkipped("other", place, () => ({
    kind: "author",
    key: authorOf(required(row, "Id"))!.key,
    name: row.DisplayName ?? null,
    createdAt: parseUtcDate(row.CreationDate),
  }));
}

function readVote(row: Row): Entry | [] {
  return row.VoteTypeId === UP_VOTE && row.PostId ? { kind: "vote", postId: row.PostId } : [];
}
