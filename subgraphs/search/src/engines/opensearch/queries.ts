import type { Types } from "@opensearch-project/opensearch";
import type { Term } from "../../text/terms.ts";
import type { Ranking, Selection } from "../engine.ts";
import { toToken } from "./indices.ts";

export type Query = Types.Common_QueryDsl.QueryContainer;

export const has = (field: string, term: Term, boost = 1): Query => ({
  term: { [field]: { value: toToken(term), boost } },
});

const allOf = (filter: Query[]): Query => (filter.length === 1 ? filter[0]! : { bool: { filter } });
const anyOf = (should: Query[]): Query => (should.length === 1 ? should[0]! : { bool: { should } });

function clausesOf({ field, all, none, filters }: Selection): { filter: Query[]; must_not: Query[] } {
  return {
    filter: [
      ...all.map((choices) => anyOf(choices.map((terms) => allOf(terms.map((term) => has(field, term)))))),
      ...filters.map((choices) => ({ terms: { filters: choices.map(toToken) } })),
    ],
    must_not: none.map((term) => has(field, term)),
  };
}

export function matchesBefore(selection: Selection, before: string): Query {
  const { filter, must_not } = clausesOf(selection);
  return { bool: { filter: [...filter, { range: { id: { lt: before } } }], must_not } };
}

/** A term that is both required and scored is asked for once, which lets Lucene skip what cannot reach the top. */
export function scoredMatches(selection: Selection, { weights, skip }: Ranking): Query {
  const isScoredTerm = (choices: Term[][]): boolean => choices.flat().length === 1 && weights.has(choices[0]![0]!);
  const required = new Set(selection.all.filter(isScoredTerm).flat(2));
  const { filter, must_not } = clausesOf({ ...selection, all: selection.all.filter((each) => !isScoredTerm(each)) });
  const scored = (terms: Iterable<Term>): Query[] =>
    [...terms].map((term) => has(selection.field, term, weights.get(term)));
  return {
    bool: {
      must: required.size + filter.length > 0 ? scored(required) : [{ match_all: {} }],
      should: scored(weights.keys().filter((term) => !required.has(term))),
      filter,
      must_not: skip.length > 0 ? [...must_not, { ids: { values: skip } }] : must_not,
    },
  };
}
