import type { ApolloCache } from "@apollo/client";
import {
  type CommentContentFragment,
  type CommentFragment,
  type ThreadFragment,
  ThreadFragmentDoc,
} from "../generated/operations.ts";

/** Says whether more comments follow those that are loaded, and returns the list as it should be. */
type Change = (comments: CommentFragment[], more: { before: boolean; after: boolean }) => CommentFragment[];

const threadOf = (cache: ApolloCache, articleId: string) => ({
  id: cache.identify({ __typename: "Article", id: articleId }),
  fragment: ThreadFragmentDoc,
  fragmentName: "Thread",
  variables: {},
});

export function hasComment(cache: ApolloCache, articleId: string, id: string): boolean {
  return cache.readFragment(threadOf(cache, articleId))?.comments?.nodes.some((comment) => comment.id === id) ?? false;
}

const inReadingOrder = (comments: CommentFragment[]): CommentFragment[] =>
  comments.toSorted((a, b) => (a.sortKey < b.sortKey ? -1 : 1));

function updateThread(cache: ApolloCache, articleId: string, change: Change): void {
  cache.updateFragment(threadOf(cache, articleId), (thread) => {
    if (!thread?.comments) return;
    const { pageInfo } = thread.comments;
    const nodes = inReadingOrder(thread.comments.nodes);
    const more = { before: pageInfo.hasPreviousPage, after: pageInfo.hasNextPage };
    return { ...thread, comments: { ...thread.comments, nodes: change(nodes, more) } };
  });
}

/** Adds or replaces a comment. Leaves out one that belongs to a page that is not loaded, unless its parent is here. */
export function placeComment(cache: ApolloCache, articleId: string, comment: CommentContentFragment): void {
  updateThread(cache, articleId, (comments, more) => {
    const tooEarly = more.before && comment.sortKey < (comments[0]?.sortKey ?? "");
    const tooLate = more.after && comment.sortKey > (comments.at(-1)?.sortKey ?? "");
    if ((tooEarly || tooLate) && !comments.some(({ id }) => id === comment.parent?.id)) return comments;
    const known = comments.find(({ id }) => id === comment.id);
    const others = comments.filter((other) => other !== known);
    return [...others, { viewerHasLiked: false, ...known, ...comment }];
  });
}

/** Leaves a stub. */
export function eraseComment(cache: ApolloCache, articleId: string, id: string): void {
  updateThread(cache, articleId, (comments) =>
    comments.map((comment) =>
      comment.id === id ? { ...comment, deleted: true, author: null, bodyHtml: null } : comment,
    ),
  );
}

/**
 * The comments to show, in order. A deleted one stays only while it is `inUse` or has a reply, which in reading order
 * is a deeper comment right after it.
 */
export function shownComments(
  { nodes, pageInfo }: NonNullable<ThreadFragment["comments"]>,
  inUse: (id: string) => boolean,
): CommentFragment[] {
  let nextDepth = pageInfo.hasNextPage ? Infinity : 0;
  const kept = inReadingOrder(nodes)
    .reverse()
    .filter(({ id, deleted, depth }) => {
      if (deleted && nextDepth <= depth && !inUse(id)) return false;
      nextDepth = depth;
      return true;
    });
  return kept.reverse();
}
