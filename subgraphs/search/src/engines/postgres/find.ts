import { compareIds } from "@hotboard/core";
import type { Reader } from "@hotboard/prisma";
import { pacer } from "../../pace.ts";
import { type Term, titleTerm } from "../../text/terms.ts";
import { BM25, type Condition, type Ranking, type Selection, type Target } from "../engine.ts";
import { Lists } from "./match.ts";
import { COUNT_BYTES, countOf, MOST_DOCUMENTS } from "./postings.ts";
import { type Found, readLists, scan, type SegmentCaches } from "./scan.ts";
import { type Segment, selectSegments } from "./segments.ts";
import { Top } from "./top.ts";

/** Every field's terms are in the same lists, told apart by their hashes. */
const stored = ({ field }: Target, term: Term): Term => (field === "title" ? titleTerm(term) : term);

function conditionOf(selection: Selection): Condition {
  const inField = (terms: Term[]): Term[] => terms.map((term) => stored(selection, term));
  const filters = selection.filters.map((choices) => choices.map((term) => [term]));
  return { all: [...selection.all.map((choices) => choices.map(inField)), ...filters], none: inField(selection.none) };
}

const postsWith = (term: Term, all: Lists[]): number =>
  all.reduce((sum, { rows }) => sum + (rows.has(term) ? countOf(rows.get(term)!.bytes) : 0), 0);

export async function findNewest(
  db: Reader,
  caches: SegmentCaches,
  selection: Selection,
  before: string,
  limit: number,
): Promise<string[]> {
  const segments = (await selectSegments(db, selection.corpus)).filter(({ minId }) => compareIds(minId, before) < 0);
  const top = new Top(limit);
  const ceiling = BigInt(before);
  // Edits and imports make segments overlap, so even a full page may yet be bettered by the next one.
  const needed = ({ maxId }: Segment): number => limit - top.settle().filter(({ id }) => id > BigInt(maxId)).length;
  for await (const { matches } of scan(db, caches, segments, {
    condition: conditionOf(selection),
    scored: [],
    needed,
  })) {
    if (!matches) continue;
    const { ordinals, roster } = matches;
    for (let i = 0; i < ordinals.length; i++) {
      const id = roster.ids[ordinals[i]!]!;
      if (id < ceiling && !roster.isDead[ordinals[i]!]) top.offer(id, 0);
    }
  }
  return top.ids();
}

/** By ordinal. Reused, since scoring a segment never pauses. */
const scores = new Float64Array(MOST_DOCUMENTS);
const damping = new Float64Array(MOST_DOCUMENTS);

function scoreSegment({ lists, matches }: Found, worths: [Term, number][], b: number, averageLength: number): void {
  const { ordinals: matched, roster } = matches!;
  for (let i = 0; i < matched.length; i++) {
    const ordinal = matched[i]!;
    scores[ordinal] = 0;
    damping[ordinal] = BM25.k1 * (1 - b + (b * roster.lengths[ordinal]!) / averageLength);
  }
  // Documents that did not match gather scores too, which costs less than telling them apart.
  for (const [term, worth] of worths) {
    const { ordinals, frequencies } = lists.postings(term, matched)!;
    for (let i = 0; i < ordinals.length; i++) {
      scores[ordinals[i]!]! += (worth * frequencies[i]!) / (frequencies[i]! + damping[ordinals[i]!]!);
    }
  }
}

export async function findBest(
  db: Reader,
  caches: SegmentCaches,
  selection: Selection,
  { weights, skip, limit, atLeast }: Ranking,
): Promise<string[]> {
  const scored = [...weights.keys()].map((term) => stored(selection, term));
  const searched: Found[] = [];
  let missing = atLeast;
  const request = { condition: conditionOf(selection), scored, needed: () => missing };
  for await (const found of scan(db, caches, await selectSegments(db, selection.corpus), request)) {
    searched.push(found);
    const { ordinals, roster } = found.matches ?? { ordinals: [] };
    for (let i = 0; i < ordinals.length; i++) missing -= 1 - roster!.isDead[ordinals[i]!]!;
  }

  const total = (column: "documents" | "length"): number =>
    searched.reduce((sum, { segment }) => sum + segment[column], 0);
  const worths = [...weights.values()].map((weight, i): [Term, number] => {
    const posts = postsWith(
      scored[i]!,
      searched.map(({ lists }) => lists),
    );
    return [scored[i]!, weight * Math.log(1 + (total("documents") - posts + 0.5) / (posts + 0.5))];
  });
  const averageLength = total("length") / total("documents") || 1;
  const top = new Top(limit + skip.length);
  const pace = pacer();
  for (const found of searched.filter(({ matches }) => matches)) {
    scoreSegment(found, worths, selection.field === "title" ? 0 : BM25.b, averageLength);
    const { ordinals, roster } = found.matches!;
    for (let i = 0; i < ordinals.length; i++) {
      const ordinal = ordinals[i]!;
      if (scores[ordinal]! >= top.floor.score && !roster.isDead[ordinal])
        top.offer(roster.ids[ordinal]!, scores[ordinal]!);
    }
    await pace();
  }
  return [...new Set(top.ids()).difference(new Set(skip))].slice(0, limit);
}

export async function countPosts(db: Reader, target: Target, terms: Term[]): Promise<Map<Term, number>> {
  const listsOf = new Map((await selectSegments(db, target.corpus)).map(({ id }) => [id, new Lists()]));
  await readLists(
    db,
    listsOf,
    terms.map((term) => stored(target, term)),
    COUNT_BYTES,
  );
  const counts = terms.map((term): [Term, number] => [term, postsWith(stored(target, term), [...listsOf.values()])]);
  return new Map(counts.filter(([, posts]) => posts > 0));
}
