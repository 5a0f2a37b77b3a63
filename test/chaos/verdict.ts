import { isDeepStrictEqual } from "node:util";
import { compareIds } from "@hotboard/core";
import { Client } from "../support/client.ts";

const UNFLUSHED_MS = 5000;

const PAGE = "pageInfo { hasNextPage endCursor }";
const ARTICLES = `query ($after: String) {
  list: articles(first: 100, after: $after) { nodes { id title likeCount commentCount viewCount } ${PAGE} }
}`;
const COMMENTS = `query ($id: ID!, $after: String) {
  owner: article(id: $id) { list: comments(first: 100, after: $after) { nodes { id body } ${PAGE} } }
}`;
const LIKED = `query ($after: String) { owner: me { list: likedArticles(first: 100, after: $after) { nodes { id } ${PAGE} } } }`;
const RANKING = "{ hotArticles(period: ALL_TIME, first: 100) { points article { id } } }";

async function readAll(client, query, variables = {}) {
  const nodes = [];
  for (let after = null; ;) {
    const data = await client.run(query, { ...variables, after });
    const { list } = data.owner ?? data;
    nodes.push(...list.nodes);
    if (!list.pageInfo.hasNextPage) return nodes;
    after = list.pageInfo.endCursor;
  }
}

/** What one list has that the other lacks, copies included. */
function mismatches(what, acknowledged, shown) {
  const surplus = new Map();
  for (const item of shown) surplus.set(item, (surplus.get(item) ?? 0) + 1);
  for (const item of acknowledged) surplus.set(item, (surplus.get(item) ?? 0) - 1);
  return [...surplus].flatMap(([item, n]) => (n === 0 ? [] : `${what} ${item}: ${n < 0 ? "lost" : "once too often"}`));
}

/** A view may be lost only if Redis lost its data before the workers had run undisturbed for 5 s. */
export function mayBeLost(viewedAt, history) {
  let undisturbedMs = 0;
  let at = viewedAt;
  for (const { from, to, fault } of history) {
    if (to < viewedAt || fault.sparesWorkers) continue;
    undisturbedMs += Math.max(0, from - at);
    if (undisturbedMs > UNFLUSHED_MS) return false;
    if (fault.losesViews) return true;
    at = Math.max(at, to);
  }
  return false;
}

/** Compares what a gateway shows with the record. `history` holds the faults in the order that they began. */
export async function compareWithRecord(url, { articles, members }, history) {
  const guest = new Client(url);
  const shown = await readAll(guest, ARTICLES);
  const shownById = new Map(shown.map((article) => [article.id, article]));
  const titled = ({ id, title }) => `${id} "${title}"`;
  const differences = mismatches("article", articles.map(titled), shown.map(titled));
  const ranking = [];
  let viewsLost = 0;

  for (const { id, author, comments, likers, views, doubtfulViews } of articles) {
    if (!shownById.has(id)) continue;
    const { likeCount, commentCount, viewCount } = shownById.get(id);
    if (likeCount !== likers.size) differences.push(`article ${id}: ${likeCount} likes, not ${likers.size}`);
    if (commentCount !== comments.size)
      differences.push(`article ${id}: ${commentCount} comments, not ${comments.size}`);
    const [least, most] = [views.filter((at) => !mayBeLost(at, history)).length, views.length + doubtfulViews];
    if (viewCount < least || viewCount > most)
      differences.push(`article ${id}: ${viewCount} views, not ${least}–${most}`);
    viewsLost += Math.max(0, views.length - viewCount);

    const commenters = new Set(comments.values().map((comment) => comment.author));
    commenters.delete(author);
    ranking.push({ points: 30 * likers.size + 20 * commenters.size + viewCount, article: { id } });
    if (comments.size + commentCount === 0) continue;
    const written = [...comments].map(([commentId, { body }]) => `${commentId} "${body}"`);
    const read = (await readAll(guest, COMMENTS, { id })).map((comment) => `${comment.id} "${comment.body}"`);
    differences.push(...mismatches("comment", written, read));
  }

  for (const member of members) {
    const liked = articles.filter(({ likers }) => likers.has(member)).map(({ id }) => id);
    const read = (await readAll(new Client(url, member), LIKED)).map(({ id }) => id);
    differences.push(...mismatches(`like by ${member.id} of`, liked, read));
  }

  ranking.sort((a, b) => b.points - a.points || compareIds(b.article.id, a.article.id));
  const { hotArticles } = await guest.run(RANKING);
  if (!isDeepStrictEqual(hotArticles, ranking.slice(0, 100))) differences.push("ALL_TIME differs from the record's");
  return { differences, viewsLost };
}

export function compareWatcher({ name, id, counts, commentIds }, { articles }) {
  const { likers, comments } = articles.find((article) => article.id === id);
  const current = isDeepStrictEqual(counts, { likeCount: likers.size, commentCount: comments.size });
  return [
    ...(current ? [] : [`a subscriber at ${name} was left with ${JSON.stringify(counts)}`]),
    ...mismatches(`push at ${name} of comment`, comments.keys(), commentIds),
  ];
}
