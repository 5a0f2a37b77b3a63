import type { ApolloCache } from "@apollo/client";
import { type CommentContentFragment, type CommentFragment, ThreadFragmentDoc } from "../generated/operations.ts";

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

function updateThread(cache: ApolloCache, articleId: string, change: Change): void {
  cache.updateFragment(threadOf(cache, articleId), (thread) => {
    if (!thread?.comments) return;
    const { nodes, pageInfo } = thread.comments;
    const more = { before: pageInfo.hasPreviousPage, after: pageInfo.hasNextPage };
    return { ...thread, comments: { ...thread.comments, nodes: dropBareStubs(change(nodes, more), more.after) } };
  });
}

/** Adds or replaces a comment. Leaves out one that belongs to a page that is not loaded. */
export function placeComment(cache: ApolloCache, articleId: string, comment: CommentContentFragment): void {
  updateThread(cache, articleId, (comments, more) => {
    const tooEarly = more.before && comment.sortKey < (comments[0]?.sortKey ?? "");
    const tooLate = more.after && comment.sortKey > (comments.at(-1)?.sortKey ?? "");
    if (tooEarly || tooLate) return comments;
    const known = comments.find(({ id }) => id === comment.id);
    const others = comments.filter((other) => other !== known);
    return [...others, { viewerHasLiked: false, ...known, ...comment }].sort((a, b) =>
      a.sortKey < b.sortKey ? -1 : 1,
    );
  });
}

/** Leaves a stub if replies hang from it. */
export function eraseComment(cache: ApolloCache, articleId: string, id: string): void {
  updateThread(cache, articleId, (comments) =>
    comments.map((comment) =>
      comment.id === id ? { ...comment, deleted: true, author: null, bodyHtml: null } : comment,
    ),
  );
}

/** A deleted comment stays only while it has a reply, which in reading order is a deeper comment right after it. */
function dropBareStubs(comments: CommentFragment[], moreFollow: boolean): CommentFragment[] {
  let nextDepth = moreFollow ? Infinity : 0;
  const kept = comments.toReversed().filter(({ deleted, depth }) => {
    if (deleted && nextDepth <= depth) return false;
    nextDepth = depth;
    return true;
  });
  return kept.reverse();
}
