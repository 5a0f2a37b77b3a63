import { compose, limits, now, requireText, tags } from "@hotboard/core";
import { BEFORE_ALL_IDS, connectionOf, requirePageSize } from "@hotboard/subgraph-kit";
import { lookupKey } from "@hotboard/text";
import type { Context, Stores } from "../context.ts";
import type { Target } from "../engines/engine.ts";
import type { QuerySearchArgs, RequireFields, SearchScope } from "../generated/resolvers.ts";
import type { SearchConnectionModel, SearchHitModel } from "../models.ts";
import { closestPlan } from "../query/closest.ts";
import { fromCursor, MOST_RANKED_HITS, type Position, toCursor } from "../query/cursor.ts";
import { parseQuery } from "../query/parse.ts";
import { exactPlan } from "../query/plan.ts";
import { type Filters, resolveFilters } from "../stores/filters.ts";
import { filterTerm } from "../text/terms.ts";
import { candidatesAfter } from "./candidates.ts";
import { gather, type Gathered } from "./gather.ts";
import { type Verify, verifierOf } from "./verify.ts";

type SearchArgs = RequireFields<QuerySearchArgs, "first" | "order" | "scope">;

const TARGETS: Record<SearchScope, Target> = {
  TITLE: { corpus: "article", field: "title" },
  TITLE_AND_BODY: { corpus: "article", field: "text" },
  COMMENTS: { corpus: "comment", field: "text" },
};

/** A result is cached until its data is 2 s old. Claiming this age lets a new post be found within a second. */
const CLAIMED_AGE_MS = 1600;
const NOTHING: Gathered = { hits: [], more: false };

/** Null when there is no such board. */
export async function search({ stores, scope }: Context, args: SearchArgs): Promise<SearchConnectionModel | null> {
  requireText("query", compose(args.query), limits.searchQuery);
  requirePageSize("first", args.first);
  const identity = [args.query, args.board, args.author, args.scope, args.order];
  const start = { approximate: false, shown: [], before: args.order === "NEWEST" ? BEFORE_ALL_IDS : null };
  let position: Position = args.after == null ? start : fromCursor(identity, args.after);
  scope.dependOn(
    [tags.boards, ...(args.author == null ? [] : [tags.name(lookupKey(args.author))])],
    now() - CLAIMED_AGE_MS,
  );

  const gathered = await stores.admit(async () => {
    const filters = await resolveFilters(stores.db, args.board, args.author);
    if (filters.boardId === null) return null;
    if (filters.authorId === null) return NOTHING;
    const page = await readPage(stores, args, filters, position);
    if (page.hits.length > 0 || page.more || args.after != null) return page;
    position = { ...start, approximate: true };
    return readPage(stores, args, filters, position);
  });
  if (!gathered) return null;

  const { hits, more, stoppedAt } = gathered;
  // The index may trail, but no hit outlives the text that it quotes.
  for (const { article, comment } of hits)
    scope.dependOn([tags.article(article.id), ...(comment ? [tags.comment(comment.id)] : [])]);
  const end = advance(position, hits, stoppedAt);
  const isAtLastClosest = position.approximate && position.before === null && end.before !== null;
  const cursorOf = (hit: SearchHitModel): string =>
    toCursor(identity, advance(position, hits.slice(0, hits.indexOf(hit) + 1)));
  const connection = connectionOf(hits, cursorOf, {
    hasNextPage: more && !isAtLastClosest,
    hasPreviousPage: args.after != null,
  });
  if (stoppedAt) connection.pageInfo.endCursor = toCursor(identity, end);
  return Object.assign(connection, { approximate: position.approximate && (hits.length > 0 || args.after != null) });
}

async function readPage(stores: Stores, args: SearchArgs, filters: Filters, position: Position): Promise<Gathered> {
  const target = TARGETS[args.scope];
  const query = parseQuery(args.query);
  if (query.wanted.length + query.excluded.length === 0) return NOTHING;
  const plan = position.approximate
    ? await closestPlan(query, (terms) => stores.engine.count(stores.db.replica, target, terms))
    : exactPlan(query);
  if (!plan) return NOTHING;

  const filterTerms = [
    ...(filters.boardId ? [[filterTerm("board", filters.boardId)]] : []),
    ...(filters.authorId ? [[filterTerm("author", filters.authorId)]] : []),
  ];
  const selection = { ...target, ...plan.condition, filters: filterTerms };
  const verify = verifierOf(stores.markdown, plan, args.scope, filters);
  const shown = new Set(position.shown);
  const verifyNew: Verify = async (post) => (shown.has(post.id) ? null : verify(post));
  const candidates = candidatesAfter(stores, selection, plan.weights, position);
  return gather(stores.db, target.corpus, candidates, verifyNew, args.first);
}

function advance(position: Position, hits: SearchHitModel[], stoppedAt?: string): Position {
  if (position.before !== null) return { ...position, before: stoppedAt ?? hits.at(-1)?.id ?? position.before };
  const shown = [...position.shown, ...hits.map(({ id }) => id)];
  return { ...position, shown, before: stoppedAt || shown.length >= MOST_RANKED_HITS ? BEFORE_ALL_IDS : null };
}
