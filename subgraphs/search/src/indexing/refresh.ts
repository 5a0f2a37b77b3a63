import type { Transaction } from "@hotboard/prisma";
import type { Markdown } from "@hotboard/text";
import type { Stores } from "../context.ts";
import type { Corpus, Document } from "../engines/engine.ts";
import { pacer } from "../pace.ts";
import {
  type Fingerprinted,
  type PostRow,
  selectFingerprints,
  selectPostsToIndex,
  selectSizes,
} from "../stores/posts.ts";
import { filterTerm, termsOfText } from "../text/terms.ts";

/** How many posts are best indexed together. */
export const BATCH_SIZE = 5000;
/** Bounds memory, however long the posts are. */
const MOST_BYTES_AT_ONCE = 8 * 2 ** 20;
/** A word in a title counts as this many in a body. */
const TITLE_WEIGHT = 3;

async function* toDocuments(
  markdown: Markdown,
  corpus: Corpus,
  posts: (PostRow & Fingerprinted)[],
): AsyncGenerator<Document> {
  const pace = pacer();
  for (const post of posts) {
    const title = corpus === "article" ? termsOfText(post.title) : [];
    const text = termsOfText(await markdown.plainText(post.body, post.format));
    for (const term of title) for (let i = 0; i < TITLE_WEIGHT; i++) text.push(term);
    const filters = [filterTerm("board", post.boardId)];
    if (post.authorId) filters.push(filterTerm("author", post.authorId));
    if (corpus === "comment") filters.push(filterTerm("article", post.articleId));
    yield { id: post.id, fingerprint: post.fingerprint, text, title, filters };
    await pace();
  }
}

async function cutBySize(tx: Transaction, corpus: Corpus, ids: string[]): Promise<string[][]> {
  const sizes = new Map((await selectSizes(tx, corpus, ids)).map(({ id, size }) => [id, size]));
  const total = sizes.values().reduce((sum, size) => sum + size, 1);
  const share = total / Math.ceil(total / MOST_BYTES_AT_ONCE);
  let bytes = 0;
  return [...Map.groupBy(ids, (id) => Math.floor((bytes += sizes.get(id) ?? 0) / share)).values()];
}

/** The ids that are in one list and not in the other with the same fingerprint, or that are in one twice. */
export function differingIds(truth: Fingerprinted[], indexed: Fingerprinted[]): string[] {
  const unmatched = new Map(truth.map(({ id, fingerprint }) => [id, fingerprint]));
  const wrong = indexed.filter(({ id, fingerprint }) => unmatched.get(id) !== fingerprint || !unmatched.delete(id));
  return [...new Set([...wrong.map(({ id }) => id), ...unmatched.keys()])];
}

/**
 * Makes the index say of these posts what is true now.
 *
 * Two workers may hold the same post, and the one that read it first may write it last. So each reads the post
 * again after writing, and writes again if it has changed. A change after that has an event of its own.
 */
export async function refresh(stores: Stores, tx: Transaction, corpus: Corpus, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  for (let stale of await cutBySize(tx, corpus, [...new Set(ids)])) {
    while (stale.length > 0) {
      const posts = await selectPostsToIndex(tx, corpus, stale);
      await stores.engine.replace(tx, corpus, stale, toDocuments(stores.markdown, corpus, posts));
      stale = differingIds(await selectFingerprints(tx, corpus, stale), posts);
    }
  }
}
