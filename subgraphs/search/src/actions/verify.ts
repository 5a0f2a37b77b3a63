import type { CommentId } from "@hotboard/core";
import type { Markdown } from "@hotboard/text";
import type { SearchScope } from "../generated/resolvers.ts";
import type { SearchHitModel } from "../models.ts";
import type { Plan } from "../query/plan.ts";
import type { Filters } from "../stores/filters.ts";
import type { PostRow } from "../stores/posts.ts";
import { finderOf } from "../text/finder.ts";
import { mark } from "../text/highlight.ts";
import type { Pattern } from "../text/patterns.ts";

export type Verify = (post: PostRow) => Promise<SearchHitModel | null>;

/**
 * Makes a hit of a candidate only if the post, as it is now, answers the query.
 * So an index that lags behind an edit, a move or a deleted account gives nothing away.
 */
export function verifierOf(markdown: Markdown, plan: Plan, scope: SearchScope, filters: Filters): Verify {
  const find = finderOf([...plan.required.flat(), ...plan.excluded]);
  const excluded = new Set(plan.excluded);
  return async (post) => {
    if (filters.boardId && post.boardId !== filters.boardId) return null;
    if (filters.authorId && post.authorId !== filters.authorId) return null;
    const title = mark(post.title, find);
    const body = mark(
      (await markdown.plainText(post.body, post.format)).replaceAll(/\s{2,}|[^\S ]/g, " ").trim(),
      find,
    );

    const held = new Set<Pattern>();
    for (const { spans } of { TITLE: [title], TITLE_AND_BODY: [title, body], COMMENTS: [body] }[scope]) {
      for (const { pattern } of spans) held.add(pattern);
    }
    if (!held.isDisjointFrom(excluded)) return null;
    if (!plan.required.every((forms) => forms.some((form) => held.has(form)))) return null;

    for (const text of [title, body]) text.spans = text.spans.filter(({ pattern }) => !excluded.has(pattern));
    const comment = scope === "COMMENTS" ? { id: post.id as CommentId } : null;
    return { id: post.id, article: { id: post.articleId }, comment, markedTitle: title, markedBody: body };
  };
}
