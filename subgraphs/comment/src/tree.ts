import { type ArticleId, badInput, parseId } from "@hotboard/core";
import { connectionOf, decodeCursor, encodeCursor, requirePageSize } from "@hotboard/subgraph-kit";
import type { Context } from "./context.ts";
import type { ArticleCommentsArgs } from "./generated/resolvers.ts";
import type { CommentConnectionModel } from "./models.ts";
import type { CommentRow } from "./stores/comments.ts";
import type { PageKey, TreePage } from "./stores/pages.ts";
import type { ThreadTotals } from "./stores/threads.ts";

const NO_COMMENTS: ThreadTotals = { commentCount: 0, changeCount: 0 };

/** Null for an article that is not live. */
export async function listTree(
  context: Context,
  articleId: ArticleId,
  { first, after, before, around }: ArticleCommentsArgs & { first: number },
): Promise<CommentConnectionModel | null> {
  requirePageSize("first", first);
  if ([after, before, around].filter((position) => position != null).length > 1) {
    throw badInput(around == null ? "before" : "around", 'Give at most one of "after", "before" and "around".');
  }
  const kind = `tree${articleId}`;
  const read = (anchor: string, behind: number, ahead: number): Promise<TreePage | null> =>
    readPage(context, articleId, `${articleId} ${anchor} ${behind} ${ahead}`);
  const connect = (rows: CommentRow[], start: number, known = {}): CommentConnectionModel =>
    connectionOf(rows.slice(start, start + first), ({ id }) => encodeCursor(kind, id), {
      hasPreviousPage: start > 0,
      hasNextPage: rows.length > start + first,
      ...known,
    });

  if (after != null) {
    const anchor = decodeCursor("after", kind, after);
    const page = await read(anchor, 0, first + 2);
    return page && connect(page.ahead, page.ahead[0]?.id === anchor ? 1 : 0, { hasPreviousPage: true });
  }
  if (before != null) {
    const page = await read(decodeCursor("before", kind, before), first + 1, 1);
    return (
      page && connect(page.behind, Math.max(0, page.behind.length - first), { hasNextPage: page.ahead.length > 0 })
    );
  }
  if (around != null) {
    const page = await read(parseId("around", around), first + 1, first + 1);
    if (!page) return null;
    // The comment sits in the middle, unless the tree ends too soon on one side to fill the page that way.
    const lead = Math.max(Math.floor((first - 1) / 2), first - page.ahead.length);
    return connect([...page.behind, ...page.ahead], Math.max(0, page.behind.length - lead));
  }
  const page = await read("0", 0, first + 1);
  return page && connect(page.ahead, 0);
}

async function readPage(
  { page, pagesInFlight }: Context,
  articleId: ArticleId,
  key: PageKey,
): Promise<TreePage | null> {
  // Even a hit is in flight for a moment, so that `readTotals` sees it.
  const reading = Promise.resolve(key).then(page.load);
  const inFlight = pagesInFlight.get(articleId) ?? new Set();
  pagesInFlight.set(articleId, inFlight.add(reading));
  try {
    return await reading;
  } finally {
    inFlight.delete(reading);
  }
}

/**
 * A page may be read before the totals, and a cursor from those would skip the changes in between.
 * So where pages are selected beside them, the totals are those that were read with the oldest page.
 */
export async function readTotals({ totals, pagesInFlight }: Context, articleId: ArticleId): Promise<ThreadTotals> {
  // An object's fields all start in one turn. After it, every `comments` beside this field has asked for its page.
  await Promise.resolve();
  const inFlight = pagesInFlight.get(articleId);
  if (!inFlight?.size) return (await totals.load(articleId)) ?? NO_COMMENTS;
  const pages = (await Promise.all(inFlight)).map((page) => page ?? NO_COMMENTS);
  return pages.reduce((oldest, page) => (page.changeCount < oldest.changeCount ? page : oldest));
}
