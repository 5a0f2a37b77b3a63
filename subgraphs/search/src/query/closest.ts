import { type Pattern, patternOf, termsOf } from "../text/patterns.ts";
import type { Term } from "../text/terms.ts";
import { SYMBOL, textAt, WORD } from "../text/units.ts";
import { type Item, type Query, toWord, toWords } from "./parse.ts";
import { exclusionsOf, type Plan } from "./plan.ts";
import { respellings } from "./typos.ts";
import { stemsOf, weigh } from "./weights.ts";

/** How many posts have each term. A term that none has may be left out. */
type Count = (terms: Term[]) => Promise<Map<Term, number>>;

/** The rarest terms say the most about a query, so they are taken first, up to these limits. */
const MOST_TERMS = 128;
const MOST_POSTINGS = 1_000_000;
/** Each takes hundreds of look-ups. In a longer query, the other words outweigh a typo anyway. */
const MOST_RESPELT_WORDS = 2;
const LONGEST_RESPELT_QUERY = 6;
const MOST_RESPELLINGS = 3;

/** Pieces of a word that have one term each, and any of which makes a post close to it. */
function piecesOf({ typed, forms }: Item): Pattern[] {
  const pieces = forms.flatMap((form) => {
    const { kinds } = form.units;
    if (form.kind === "verb") return patternOf("verb", form.units.text.slice(-2));
    if (kinds.length === 1 || form.kind === "stem") return form;
    return kinds.flatMap((kind, i) => {
      if (kind === WORD) return patternOf("part", textAt(form.units, i));
      const isPair = [kind, kinds[i + 1] ?? SYMBOL].every((each) => each !== SYMBOL && each !== WORD);
      return isPair ? patternOf("part", textAt(form.units, i, i + 1)) : [];
    });
  });
  return [...pieces, ...stemsOf(typed)];
}

const termOf = (piece: Pattern): Term => termsOf(piece)[0]!;

/** The commonest words that are one letter away from each word that no post has. */
async function respell(words: Item[], counts: Map<Term, number>, count: Count): Promise<[Pattern, number][]> {
  if (words.length > LONGEST_RESPELT_QUERY) return [];
  const candidates = words
    .filter(({ forms }) => !forms.some((form) => form.kind === "verb" && counts.has(termOf(form))))
    .map(({ typed }) => stemsOf(typed)[0] ?? typed)
    .filter((word) => !counts.get(termOf(word)))
    .map((word) => new Map(respellings(word).map((spelling) => [termOf(spelling), spelling])))
    .filter(({ size }) => size > 0)
    .slice(0, MOST_RESPELT_WORDS);
  const found: [Pattern, number][] = [];
  for (const spellings of candidates) {
    const commonest = [...(await count([...spellings.keys()]))].toSorted(([, a], [, b]) => b - a);
    for (const [term, posts] of commonest.slice(0, MOST_RESPELLINGS)) found.push([spellings.get(term)!, posts]);
  }
  return found;
}

/** Finds the posts that hold the most of a query that none holds in full. Null when no post holds any of it. */
export async function closestPlan(query: Query, count: Count): Promise<Plan | null> {
  const words = query.wanted.flatMap(({ typed }) =>
    typed.kind === "phrase"
      ? typed.units.text.split(/\s+/).flatMap((word) => toWords(word, true))
      : toWord(typed.units.text, true),
  );
  const pieces = new Map(words.flatMap(piecesOf).map((piece) => [termOf(piece), piece]));
  const weights = weigh(words);
  for (const term of pieces.keys()) if (!weights.has(term)) weights.set(term, 1);
  const counts = await count([...weights.keys()].slice(0, 4 * MOST_TERMS));
  for (const [spelling, posts] of await respell(words, counts, count)) {
    pieces.set(termOf(spelling), spelling);
    weights.set(termOf(spelling), 1);
    counts.set(termOf(spelling), posts);
  }

  const chosen: Term[] = [];
  let postings = 0;
  for (const [term, posts] of [...counts].toSorted(([, a], [, b]) => a - b).slice(0, MOST_TERMS)) {
    if ((postings += posts) > MOST_POSTINGS && chosen.some((each) => pieces.has(each))) break;
    chosen.push(term);
  }
  const telling = chosen.filter((term) => pieces.has(term));
  if (telling.length === 0) return null;
  const { excluded, none } = exclusionsOf(query);
  return {
    condition: { all: [telling.map((term) => [term])], none },
    weights: new Map(chosen.map((term) => [term, weights.get(term)!])),
    required: [[...pieces.values()]],
    excluded,
  };
}
